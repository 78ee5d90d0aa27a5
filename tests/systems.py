"""Marks for tests that need what Windows lacks."""

import os

import pytest


def posix_only(reason):
    return pytest.mark.skipif(os.name != "posix", reason=reason)


needs_symlinks = posix_only("makes a symlink, which on Windows takes a privilege")
