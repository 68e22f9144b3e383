def test_req_12_sounds():
    pass
