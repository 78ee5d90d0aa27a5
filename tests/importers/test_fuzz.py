from itertools import islice

import pytest

from tests.importers.fuzz import TARGETS, cases, is_imported


@pytest.mark.parametrize("target", TARGETS)
def test_a_damaged_file_imports_whole_or_is_refused(tmp_path, qapp, target):
    assert {is_imported(tmp_path, *case) for case in islice(cases(target, 1), 60)} == {True, False}
