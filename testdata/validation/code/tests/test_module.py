import pytest

pytestmark = pytest.mark.verifies("REQ-12")


def test_marked():
    pass
