# Verifies: REQ-1
def test_opens():
    pass


# @llr REQ-2
def test_closes():
    pass
