import pytest


# Verifies: REQ-1
def test_above():
    pass


def test_docstring():
    """Verifies: REQ-2"""


@pytest.mark.verifies("REQ-1", "REQ-12")
class TestLimit:
    def test_inherits(self):
        pass


def test_property(record_property):
    record_property("requirement", "REQ-2")
