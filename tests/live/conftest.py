import pytest

from tests.live.viewers import serving


@pytest.fixture
def table(qapp):
    with serving() as table:
        yield table
