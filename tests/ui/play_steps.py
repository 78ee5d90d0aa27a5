"""Steps and test data shared by the tests of Play mode."""

from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser

from tests.builders import campaign, member, road
from tests.ui.driver import LEFT

TWO_MEMBERS = [member(), member("Bo")]
TRAIL = road("1,1", "2,1", kind="trail")
SEEDED_DICE = {"dice": {"seed": 3}}


def highway(length, **options):
    """A campaign whose map is one row of grassland with a road along it."""
    return campaign("g" * length, paths=road(*(f"{n},1" for n in range(1, length + 1))), **options)


def open_in_play(gm, game):
    gm.open(game)
    gm.key("F3")


def hex_and_day(gm):
    return str(gm.session.party.at), gm.session.party.day


def click_text(gm, name, words):
    """Clicks these words in the note or the journal of this name."""
    browser = gm.find(name, QTextBrowser)
    found = browser.document().find(words)
    assert not found.isNull(), browser.toPlainText()
    found.movePosition(QTextCursor.MoveOperation.Left)
    found.movePosition(QTextCursor.MoveOperation.Right)
    QTest.mouseClick(browser.viewport(), LEFT, pos=browser.cursorRect(found).center())
    gm.settle()


def journal_text(gm):
    return "\n".join(f"{line.text} {line.gm}" for line in gm.session.party.journal)
