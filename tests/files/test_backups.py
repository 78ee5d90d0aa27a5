"""Backups and recovery folders rotate, and never drop what was promised."""

import os
import time
from datetime import datetime, timedelta

from hexdesk.files.campaign.load import load
from hexdesk.files.storage.backups import add_backup, backups_folder, backups_in
from hexdesk.files.storage.recovery import MAX_FINISHED, RecoveryFolder, UnsavedWork, list_recovery_folders
from hexdesk.files.storage.save import save
from tests.files.campaigns import campaign_named

START = datetime(2030, 1, 1, 9)


def backup_texts(folder):
    return [backup.file.read_text() for backup in backups_in(folder)]


def test_the_latest_ten_and_one_a_day_for_a_month_are_kept(tmp_path):
    for day in range(40):
        for hour in range(12 if day == 39 else 3):
            add_backup(tmp_path, f"{day}.{hour}".encode(), START + timedelta(days=day, hours=hour))
    today = [f"39.{hour}" for hour in (*range(11, 1, -1), 0)]
    assert backup_texts(tmp_path) == today + [f"{day}.2" for day in range(38, 8, -1)]


def test_a_long_gap_loses_nothing(tmp_path):
    for day in (0, 1, 900):
        add_backup(tmp_path, b"%d" % day, START + timedelta(days=day))
    assert backup_texts(tmp_path) == ["900", "1", "0"]


def test_a_clock_set_back_does_not_drop_the_new_backup(tmp_path):
    for hour in (*range(1, 13), 0):
        add_backup(tmp_path, b"%d" % hour, START + timedelta(hours=hour))
    assert "0" in backup_texts(tmp_path)


def test_saving_the_same_again_pushes_nothing_out(tmp_path):
    file = tmp_path / "c.json"
    for name in ["first"] + ["second"] * 12:
        save(campaign_named(name), file)
    assert [load(each.file).campaign.name for each in backups_in(backups_folder(file))] == ["second", "first"]


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    (tmp_path / "mine.hexdesk.json").touch()
    for minute in range(15):
        add_backup(tmp_path, b"%d" % minute, START + timedelta(minutes=minute))
    assert (tmp_path / "mine.hexdesk.json").exists()


def test_files_of_the_same_name_have_their_own_backups(tmp_path):
    assert backups_folder(tmp_path / "a" / "c.json") != backups_folder(tmp_path / "b" / "c.json")


def write_recovery(name, tmp_path, recovery=None):
    recovery = recovery or RecoveryFolder.new()
    recovery.write(UnsavedWork(campaign_named(name), None, "", tmp_path / "images"))
    return recovery


def test_declined_work_outlasts_any_amount_that_was_given_up(tmp_path):
    write_recovery("precious", tmp_path).mark("declined")
    for _ in range(MAX_FINISHED + 3):
        write_recovery("doodle", tmp_path).mark("given up")
    assert sorted(each.info.name for _, each in list_recovery_folders()) == ["doodle"] * MAX_FINISHED + [
        "precious"
    ]


def test_long_unsaved_work_keeps_earlier_versions(tmp_path):
    recovery = write_recovery("sound", tmp_path)
    for file in recovery.folder.iterdir():
        os.utime(file, (time.time() - 400,) * 2)
    write_recovery("damaged", tmp_path, recovery)
    assert [load(each.file).campaign.name for each in recovery.earlier_versions] == ["sound"]
    assert load(recovery.file).campaign.name == "damaged"


def test_work_whose_info_file_is_damaged_is_still_offered(tmp_path):
    recovery = write_recovery("precious", tmp_path)
    (recovery.folder / "about.json").write_bytes(bytes(40))
    assert [(each, each.info.fate) for _, each in list_recovery_folders()] == [(recovery, "unsaved")]
