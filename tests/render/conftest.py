import pytest


@pytest.fixture(autouse=True)
def fonts(qapp):
    """Qt has no fonts until there is an application."""
