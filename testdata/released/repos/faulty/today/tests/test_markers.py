import pytest

kept = pytest.mark.verifies("REQ-1")


# Verifies: REQ-1
def test_twice():
    pass


def test_twice():
    pass


@pytest.mark.verifies(WANTED)
def test_variable():
    pass


@pytest.mark.proves("REQ-1")
def test_other_word():
    pass


@pytest.mark.verifeis("REQ-1")
def test_slip():
    pass


@pytest.mark.req("HAZ-1")
def test_no_such_link():
    pass


# Verifies: REQ-404
def test_unknown():
    pass


# Verifies: REQ-2
# def test_commented_out():
#     pass


# Verifies: REQ-3
def tset_misnamed():
    pass


def tset_req_4_misnamed():
    pass


def test_outer():
    pass

    @pytest.mark.verifies("REQ-5")
    def test_inner():
        pass
