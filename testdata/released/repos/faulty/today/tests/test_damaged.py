@pytest.mark.verifies "REQ-1")
def test_lost_bracket():
    pass


deff test_req_2_lost(:
    pass
