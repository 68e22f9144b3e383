# Verifies: REQ-1
def test_open():
    """Never closed.
