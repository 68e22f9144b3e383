def limit():
    """Returns the limit.

    Implements: DSN-PUMP-01
    """
    return 5
