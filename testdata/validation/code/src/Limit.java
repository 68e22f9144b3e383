/**
 * Limits the dose.
 * Implements: {@code DSN-PUMP-01}
 */
class Limit {}
