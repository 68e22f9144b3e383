# Implements: REQ-1
def must_stop(level):
    """Füllstand in cm."""
    return level  <  3


