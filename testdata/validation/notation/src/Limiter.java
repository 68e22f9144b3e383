// [impl->dsn~limiter~1]
class Limiter {}
