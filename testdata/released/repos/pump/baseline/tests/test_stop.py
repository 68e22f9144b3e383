import pytest


# The comment and the decorators above a test are part of it.
@pytest.mark.verifies("REQ-1")
@pytest.mark.parametrize("level", [0, 2])
def test_stops(level):
    assert level < 3  # So is a comment at its end.


class TestRestart:
    def test_waits(self):
        """Verifies: REQ-1, REQ-2"""

        assert "größer"


def test_unlinked():
    pass
