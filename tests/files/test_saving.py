"""A save is all or nothing."""

import errno
import itertools
import json
import os

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.cli.play_actions import ActionRunner
from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import MAX_BRACKETS
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.app_dirs import data_folder
from hexdesk.files.storage.backups import backups_folder, backups_in
from hexdesk.files.storage.save import ChangedOnDisk, dumps, fingerprint, save
from tests.files.campaigns import campaign_named, handwritten_file
from tests.files.interrupted_saves import intercept_io, kill_at_random, start_saver
from tests.systems import needs_symlinks, posix_only

OLD, NEW = dumps(campaign_named("old")), dumps(campaign_named("new"))


def old_file(folder):
    folder.mkdir()
    file = folder / "c.json"
    file.write_bytes(OLD)
    file.chmod(0o640)
    return file


@pytest.fixture
def file(tmp_path):
    return old_file(tmp_path / "campaign")


def calls_of_a_save(file):
    names = []

    def record(name, call):
        names.append(name)
        return call()

    with intercept_io(record):
        save(campaign_named("new"), file)
    return names


def save_failing_at(file, step, code=errno.ENOSPC):
    count = itertools.count()

    def around(name, call):
        if next(count) == step:
            raise OSError(code, os.strerror(code))
        return call()

    with intercept_io(around):
        return save(campaign_named("new"), file)


def backups(file):
    return [backup.file.read_bytes() for backup in backups_in(backups_folder(file))]


def test_the_order_of_calls(file):
    chmod, sync_folder = (["chmod"], ["open", "fsync"]) if os.name == "posix" else ([], [])
    backup = ["create", "write", "fsync", "replace", *sync_folder]
    own = ["create", *chmod, "write", "fsync", "replace", *sync_folder]
    assert [name for name in calls_of_a_save(file) if name != "mkdir"] == backup + own + backup


def test_failing_each_call_leaves_a_whole_file_and_is_reported(file, tmp_path):
    calls_of_a_save(old_file(tmp_path / "first"))  # makes the data folder
    outcomes = set()
    for step, name in enumerate(calls_of_a_save(file)):
        each = old_file(tmp_path / str(step))
        try:
            warning = save_failing_at(each, step).warning
            assert each.read_bytes() == NEW
            assert "no backup" in warning or name == "mkdir"
            outcomes.add("saved")
        except BadInput as error:
            assert "could not be saved: No space left on device" in str(error)
            outcomes.add({OLD: "kept", NEW: "not synced"}[each.read_bytes()])
        assert list(each.parent.iterdir()) == [each]
        assert set(backups(each)) <= {OLD, NEW}
    assert outcomes == {"saved", "kept", *(["not synced"] if os.name == "posix" else [])}


@posix_only("forks")
def test_dying_after_each_call_leaves_a_whole_file(file, tmp_path):
    files = [old_file(tmp_path / str(step)) for step in range(len(calls_of_a_save(file)))]
    file.unlink()
    with start_saver("each", tmp_path) as saver:
        assert saver.wait() == 0
    found = [each.read_bytes() for each in files]
    first_new = found.index(NEW)
    assert set(found[:first_new]) == {OLD} and set(found[first_new:]) == {NEW}
    assert all(OLD in backups(each) for each in files if each.read_bytes() == NEW)


def test_kills_at_random_moments_leave_a_whole_file(file):
    assert sum(kill_at_random(file, times=3, seed=1)) == 3


@posix_only("no folder is synced on Windows")
def test_a_drive_that_cannot_sync_folders_still_saves(file, tmp_path):
    calls_of_a_save(old_file(tmp_path / "first"))
    calls = calls_of_a_save(old_file(tmp_path / "second"))
    assert not save_failing_at(file, calls.index("open", calls.index("chmod")) + 1, errno.EINVAL).warning
    assert file.read_bytes() == NEW


@needs_symlinks
def test_a_symlink_and_permissions_are_kept(file, tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(file)
    save(campaign_named("new"), link)
    assert link.is_symlink() and file.read_bytes() == NEW
    assert file.stat().st_mode & 0o777 == 0o640
    assert backups(link) == backups(file) == [NEW, OLD]


def test_a_read_only_file_is_left_alone(file):
    file.chmod(0o444)
    with pytest.raises(BadInput, match="read-only"):
        save(campaign_named("new"), file)
    assert file.read_bytes() == OLD


@posix_only("makes a named pipe in a folder")
def test_only_a_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for target in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(BadInput, match="not a file"):
            save(campaign_named("new"), target)
    assert (tmp_path / "pipe").is_fifo()


def test_the_longest_name_saves(tmp_path):
    file = tmp_path / f"{'🐉' * 62}.json"
    assert not save(campaign_named("new"), file).warning
    assert file.read_bytes() == NEW


def test_what_a_killed_save_left_is_cleared_later(file):
    stale, fresh, other = (file.with_name(f".c.json.{part}.tmp") for part in ("0123abcd", "89abcdef", "mine"))
    for each in (stale, fresh, other):
        each.touch()
    for each in (stale, other):
        os.utime(each, (0, 0))
    save(campaign_named("new"), file)
    assert set(file.parent.iterdir()) == {file, fresh, other}


def test_no_room_for_backups_does_not_stop_a_save(file):
    data_folder().parent.mkdir(parents=True, exist_ok=True)
    data_folder().touch()
    assert "There is no backup" in save(campaign_named("new"), file).warning
    assert file.read_bytes() == NEW


def test_what_would_not_open_again_is_not_saved(file):
    with pytest.raises(BadInput, match="would not open again"):
        save(campaign_named("[" * MAX_BRACKETS), file)
    assert file.read_bytes() == OLD


def test_a_change_during_the_save_itself_is_not_overwritten(file):
    def around(name, call):
        if name == "write" and len(list(file.parent.iterdir())) > 1:
            with open(file, "wb") as stream:  # noqa: PTH123
                stream.write(b"theirs")
        return call()

    old_fingerprint = fingerprint(file)
    with intercept_io(around), pytest.raises(ChangedOnDisk):
        save(campaign_named("new"), file, old_fingerprint)
    assert file.read_bytes() == b"theirs"


def play_rest(file):
    return CliRunner().invoke(
        main, ["play", str(file), "rest", "--output", str(file)], catch_exceptions=False
    )


PLAYABLE = handwritten_file(parties=[{"at": "1,1", "members": [{"name": "Ana"}]}])


def test_play_keeps_what_it_replaces(file):
    file.write_bytes(PLAYABLE)
    assert play_rest(file).exit_code == 0
    assert load(file).campaign.parties[0].day == 2
    assert backups(file) == [file.read_bytes(), PLAYABLE]


def test_play_does_not_overwrite_a_change_made_while_it_ran(file, monkeypatch):
    file.write_bytes(PLAYABLE)
    monkeypatch.setattr(ActionRunner, "play", lambda *_: file.write_bytes(OLD))
    result = play_rest(file)
    assert result.exit_code == 2 and "changed by something else" in result.stderr
    assert file.read_bytes() == OLD


def test_generate_does_not_overwrite_a_file_made_while_it_ran(file, monkeypatch):
    def generate(recipe):
        file.write_bytes(OLD)
        return campaign_named("new")

    file.unlink(missing_ok=True)
    monkeypatch.setattr("hexdesk.editing.worldgen.generate.generate", generate)
    result = CliRunner().invoke(main, ["generate", str(file)])
    assert result.exit_code == 2 and "changed by something else" in result.stderr
    assert file.read_bytes() == OLD


def test_play_leaves_a_newer_format_untouched(file):
    file.write_bytes(handwritten_file(version=2))
    assert play_rest(file).exit_code == 2
    assert json.loads(file.read_bytes())["version"] == 2


def test_play_does_not_save_a_state_that_would_not_open_again(file):
    last_day = handwritten_file(parties=[{"at": "1,1", "day": 999_999, "members": [{"name": "Ana"}]}])
    file.write_bytes(last_day)
    assert play_rest(file).exit_code != 0
    assert file.read_bytes() == last_day
