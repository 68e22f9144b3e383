# Verifies: REQ-1
def test_marked():
    pass


def test_req_2_named():
    pass
