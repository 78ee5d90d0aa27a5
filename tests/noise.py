"""A pytest plugin: a test fails if anything reached stderr or the log, in its setup and teardown too.

That takes in Qt's warnings and those of C libraries. Python's warnings, and exceptions in slots, threads and
finalizers, are errors by the settings in pyproject.toml. A test that expects a message reads it from `capfd`.
"""

import re

import pytest

# What the offscreen platform says of things that need a window manager.
_HARMLESS = re.compile(r"This plugin does not support |\s*$")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    report = yield
    streams = (f"Captured stderr {report.when}", f"Captured log {report.when}")
    lines = [line for title, text in report.sections if title in streams for line in text.splitlines()]
    noise = [line for line in lines if not _HARMLESS.match(line)]
    if noise and report.passed:
        report.outcome = "failed"
        report.longrepr = "\n".join([f"Unexpected output during {report.when}:", *noise])
    return report
