# Verifies: REQ-1
def test_fails():
    pass


# Verifies: REQ-1
def test_skipped():
    pass


# Verifies: REQ-1
def test_never_runs():
    pass
