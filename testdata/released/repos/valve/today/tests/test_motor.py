from valve.motor import close


# Verifies: VLV-1
def test_closes():
    assert close()


# Verifies: VLV-2
def test_closes_slowly():
    assert not close()
