"""The Help menu: the manual, the shortcuts and the About dialog."""

from collections import defaultdict
from importlib.metadata import version

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QAction, QColor, QImage, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidgetItemIterator

from hexdesk.ui.features.help import licences


@pytest.fixture
def page(gm):
    gm.key("Shift+F1")
    QTest.qWaitForWindowActive(gm.dialog)
    yield gm.find("Page")
    gm.dialog.close()


def title(page):
    return page.toPlainText().strip().split("\n")[0]


def click_link(gm, page, text):
    cursor = page.document().find(text)
    assert cursor.charFormat().isAnchor()
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    QTest.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=page.cursorRect().center())
    gm.settle()


def entries(tree):
    return {each.value().text(0): each.value() for each in QTreeWidgetItemIterator(tree)}


def click_entry(gm, name, text):
    tree = gm.find(name)
    tree.scrollToItem(item := entries(tree)[text])
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())
    gm.settle()


def test_links_lead_on_and_back_returns_to_the_same_place(gm, page):
    assert title(page) == "A ten-minute tour"
    click_entry(gm, "Contents", "Contents")
    click_link(gm, page, "The command line")
    click_link(gm, page, "the goal")
    assert title(page) == "Plan a journey"
    assert page.textCursor().block().text() == "Compare ways"
    assert page.viewport().rect().contains(page.cursorRect())
    gm.button("Back")
    assert title(page) == "The command line"
    assert page.viewport().rect().contains(page.cursorRect(page.document().find("the goal")))
    gm.key("Alt+Left")
    assert title(page) == "Hexdesk manual"
    gm.button("Forward")
    assert title(page) == "The command line"


def test_the_contents_open_a_page_whose_pictures_fit(gm, page):
    click_entry(gm, "Contents", "Designing a map")
    picture = page.document().find("\ufffc").charFormat().toImageFormat().name()
    shown = page.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(picture))
    assert 400 < shown.width() < page.viewport().width()
    assert page.horizontalScrollBar().maximum() == 0
    click_entry(gm, "Contents", "Layers")
    assert page.cursorForPosition(QPoint(30, 0)).position() > 0
    assert page.textCursor().block().text() == "Layers"


def test_find_goes_through_every_page_that_has_the_phrase(gm, page):
    gm.key("Ctrl+F")
    gm.type("forced MARCH")
    assert "Miles and hours (GURPS)" in entries(gm.find("Contents"))
    assert "Your data" not in entries(gm.find("Contents"))
    seen = set()
    for _ in range(20):
        gm.key("Return")
        assert page.textCursor().selectedText().lower() == "forced march"
        seen.add(title(page))
    assert {"Miles and hours (GURPS)", "The command line"} <= seen
    gm.type(" of the penguins")
    gm.key("Return")
    assert "No page has that" in gm.text()


def test_nothing_outside_the_manual_is_opened(gm, page):
    secret = QImage(50, 50, QImage.Format.Format_RGB32)
    secret.fill(QColor("red"))
    secret.save(str(gm.folder / "secret.png"))
    outside = QUrl.fromLocalFile(str(gm.folder / "secret.png"))
    assert page.document().resource(QTextDocument.ResourceType.ImageResource, outside).width() == 1
    QTextCursor(page.document()).insertHtml(f'<a href="{outside.toString()}">Elsewhere</a>')
    click_link(gm, page, "Elsewhere")
    assert "leads out of the manual" in gm.text()
    assert "A ten-minute tour" in page.toPlainText()


def test_the_shortcuts_are_listed(gm):
    gm.key("Ctrl+/")
    assert "Ctrl+Shift+Z or Ctrl+Y\nRedo" in gm.find("Page").toPlainText()
    gm.dialog.close()


def is_active(action):
    return action.isVisible() and action.shortcutContext() != Qt.ShortcutContext.WidgetShortcut


def test_no_two_shortcuts_clash_in_any_mode(gm):
    for mode in gm.window.modes.modes:
        gm.window.modes.enter(mode)
        actions_by_key = defaultdict(list)
        for action in gm.window.findChildren(QAction):
            if not is_active(action):
                continue
            keys = action.shortcuts()
            if action in gm.window.menuBar().actions():
                keys.append(QKeySequence.mnemonic(action.text()))
            for key in keys:
                actions_by_key[key.toString()].append(action.text())
        assert {tool.shortcut for tool in mode.tools} | {"Ctrl+S", "F1"} <= set(actions_by_key)
        assert not {key: names for key, names in actions_by_key.items() if len(names) > 1}
        assert not {*"123456[]", "Space", "Return", "Esc", "Del"} & set(actions_by_key), "the map takes these"


def test_about_gives_the_version_and_each_librarys_licence(gm):
    gm.menu("Help", "About")
    assert f"Hexdesk {version('hexdesk')}" in gm.text()
    libraries = entries(gm.find("Libraries"))
    assert "LGPL" in libraries["PySide6_Essentials"].text(2)
    assert "pytest" not in libraries
    click_entry(gm, "Libraries", "shapely")
    assert "Redistribution and use" in gm.find("Licence").toPlainText()
    gm.button("Close")


def test_about_in_a_download_has_the_licence_files_that_came_with_it(gm, tmp_path, monkeypatch):
    (tmp_path / "Qt and PySide6.txt").write_text("© <The Qt Company>", "utf-8")
    monkeypatch.setattr(licences, "LICENCES", tmp_path)
    gm.menu("Help", "About")
    click_entry(gm, "Libraries", "Qt and PySide6")
    assert gm.find("Licence").toPlainText() == "© <The Qt Company>"
    click_entry(gm, "Libraries", "PySide6_Essentials")
    assert "commercial licen" not in gm.find("Licence").toPlainText().lower()
    gm.button("Close")
