[Requirement("DSN-PUMP-01")]
class Limit {}
