"""Large edits, their undoing, and dialogs, from the click or the key to the finished picture."""

from msgspec.structs import replace
from PySide6.QtTest import QTest

from hexdesk.editing.area import Area
from hexdesk.editing.brushes import fill_area
from tests.benchmarks import worlds
from tests.benchmarks.timing import Row, said, timed, within
from tests.benchmarks.window import look, rest, until, window
from tests.ui.design_steps import choose_terrain

LIMIT = 100
_ASK_FOR_A_FILE = ("Open…", "Save as…", "Import…", "Import a character…")


def large_edits(gm):
    """Gets each ready, and gives its last click."""
    hex_rect = gm.hex_map.hex_rect
    middle = hex_rect.hex(hex_rect.rows // 2, hex_rect.columns // 2)
    gm.session.edit_map("Clear", fill_area(gm.hex_map, Area.whole(hex_rect), "plains"))
    gm.key("F")
    choose_terrain(gm, "Forest")
    yield "fill the whole map", lambda: gm.click(middle)
    gm.key("Ctrl+Z", "M")
    for side in (hex_rect.rows // 10, hex_rect.rows // 3):
        gm.key("Esc")
        gm.drag(hex_rect.hex(0, 0), hex_rect.hex(side - 1, side - 1))
        gm.key("Ctrl+C", "Ctrl+V")
        gm.move(middle)
        yield f"paste {side}×{side} with all that is on it", lambda: gm.click(middle)
    gm.menu("Map", "Grow or crop")
    for side in ("Columns on the left", "Rows below"):
        gm.fill(side, 10 if hex_rect.rows < 1990 else -10)
    yield "resize", lambda: gm.button("Resize")
    look(gm, 32, middle)
    gm.key("S")
    yield "place a site", lambda: gm.click(middle)
    *others, last = gm.hex_map.sites
    renamed = replace(gm.hex_map, sites=(*others, replace(last, name="Newplace")))
    yield "rename a site", lambda: (gm.session.edit_map("Name", renamed), gm.settle())


def dialogs(gm):
    for name, action in gm.window.menus.actions.items():
        if name.endswith("…") and name not in _ASK_FOR_A_FILE:
            taken = timed(lambda action=action: (action.trigger(), gm.settle()))
            if gm.dialog:
                yield taken, name
                gm.dialog.reject()
                QTest.qWait(50)


def rows(run):
    size = worlds.called(run.size)
    with window(run.folder) as gm:

        def finished(act):
            rest(gm)
            before = gm.campaign
            taken = timed(act) + until(lambda: gm.view.sharp)[1]
            assert gm.campaign is not before, "nothing changed"
            return taken

        gm.open(campaign := worlds.campaign(run.size, run.seed))
        rest(gm)
        for name, act in large_edits(gm):
            done, undone = finished(act), finished(lambda: (gm.session.document.undo(), gm.settle()))
            measured = f"{said(done)}; {said(undone)}"
            yield Row(f"{size}: {name}; undo", said(LIMIT), measured, max(done, undone) <= LIMIT)
        gm.open(campaign)
        opened = sorted(dialogs(gm))
        yield within(f"{size}: opening a dialog, the median of {len(opened)}", opened[len(opened) // 2][0])
        yield within(f"{size}: opening the slowest ({opened[-1][1]})", opened[-1][0])
