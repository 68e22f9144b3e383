def test_sounds():
    pass
