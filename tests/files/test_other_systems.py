"""What Windows and macOS need of storage, with their calls and errors injected."""

import os
import sys
import time
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.file_names import safe_file_name
from hexdesk.files.storage.app_dirs import folder_name_for
from hexdesk.files.storage.atomic import write_atomically


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Who? Me: a/b", "Who Me ab"),
        ("CON", "CON_"),
        ("aux .v2", "aux_ .v2"),
        ("Com1.", "Com1_"),
        ("Conan", "Conan"),
        ("The end... ", "The end"),
        ("..", ""),
    ],
)
def test_a_file_name_suits_every_system(text, name):
    assert safe_file_name(text) == name


@pytest.fixture
def held_file(tmp_path, monkeypatch):
    """Returns a function that makes a file which a scanner holds for that many tries."""

    def hold(tries):
        file, replace, refusals = tmp_path / "game.json", Path.replace, iter(range(tries))
        file.write_bytes(b"old")

        def replace_unless_held(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(sys, "platform", "win32")
        monkeypatch.setattr(Path, "replace", replace_unless_held)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        return file

    return hold


def test_windows_waits_for_a_scanner_and_looks_for_others_changes_meanwhile(held_file):
    file, checks = held_file(3), []
    write_atomically(file, b"new", lambda: checks.append(file.read_bytes()))
    assert (file.read_bytes(), checks) == (b"new", [b"old"] * 4)


def test_windows_gives_up_on_a_file_that_stays_open(held_file):
    file = held_file(1000)
    with pytest.raises(BadInput, match="Another program has it open"):
        write_atomically(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


def as_a_mac(monkeypatch, fcntl):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(os, "O_NONBLOCK", 0, raising=False)
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51, F_GETPATH=50))


@pytest.mark.parametrize("drive_can", [True, False])
def test_a_mac_empties_the_drives_cache_or_else_syncs(tmp_path, monkeypatch, drive_can):
    calls = []

    def fcntl(handle, command):
        if not drive_can:
            raise OSError(45, "Operation not supported")
        calls.append(command)

    as_a_mac(monkeypatch, fcntl)
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append("fsync"))
    write_atomically(tmp_path / "game.json", b"new")
    assert calls[0] == (51 if drive_can else "fsync") and (tmp_path / "game.json").read_bytes() == b"new"


def test_two_spellings_of_a_path_share_their_lock_and_backups_on_a_mac(tmp_path, monkeypatch):
    on_disk = tmp_path / "Île.json"
    spellings = [on_disk, tmp_path / "île.JSON", tmp_path / unicodedata.normalize("NFD", "Île.json")]
    for file in spellings:
        file.touch()
    expected = folder_name_for(on_disk)
    as_a_mac(monkeypatch, lambda handle, command, room: os.fsencode(on_disk).ljust(len(room), b"\0"))
    assert {folder_name_for(file) for file in spellings} == {expected}
