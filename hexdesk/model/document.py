"""The open campaign with its undo history, transactions and change notices.

An edit is a pure function from one campaign to the next, and versions share all that they did not change.
So undo keeps the old root, an edit that raises has changed nothing, and what changed is whatever is no longer
the same object.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from hexdesk.model.campaign import Campaign


class Change(NamedTuple):
    """What listeners are told: the campaign before and after."""

    before: Campaign
    after: Campaign


class _HistoryEntry(NamedTuple):
    name: str
    campaign: Campaign  # the version that taking this step brings back
    merge: Hashable | None = None


class Document:
    """Holds the current campaign and its earlier versions. Every edit goes through it."""

    def __init__(
        self, campaign: Campaign, complete: Callable[[Campaign, Campaign], Campaign] = lambda _, after: after
    ) -> None:
        """`complete` is given the campaign before and after each edit, and adds what follows from it."""
        self.campaign, self._complete = campaign, complete
        self._saved: Campaign | None = campaign
        self._undo: list[_HistoryEntry] = []
        self._redo: list[_HistoryEntry] = []
        self._open: Transaction | None = None
        self._listeners: list[Callable[[Change], None]] = []

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """`listener` is called after each change to the campaign, its history or its saved state."""
        self._listeners.append(listener)

    def edit(self, name: str, campaign: Campaign, merge: Hashable | None = None) -> None:
        """One undo step. Edits in a row with the same `merge` key share one."""
        transaction = self.begin(name, merge)
        transaction.update(campaign)
        transaction.commit()

    def begin(self, name: str, merge: Hashable | None = None) -> "Transaction":
        """One undo step that shows its progress, such as a stroke."""
        self._commit_open()
        self._open = Transaction(self, name, merge, self.campaign)
        return self._open

    def amend(self, change: Callable[[Campaign], Campaign]) -> None:
        """Changes every version, so that undo and redo do not take it back. It is unsaved work."""
        self._commit_open()
        for steps in (self._undo, self._redo):
            steps[:] = [step._replace(campaign=change(step.campaign)) for step in steps]
        amended = change(self.campaign)
        self._set_campaign(self._saved if self._saved and amended == self._saved else amended)

    def undo(self) -> str | None:
        """Returns the name of the step that was undone, if there was one."""
        return self._move_in_history(self._undo, self._redo)

    def redo(self) -> str | None:
        return self._move_in_history(self._redo, self._undo)

    @property
    def undo_name(self) -> str | None:
        return self._undo[-1].name if self._undo else None

    @property
    def redo_name(self) -> str | None:
        return self._redo[-1].name if self._redo else None

    @property
    def after_undo(self) -> Campaign:
        return self._undo[-1].campaign if self._undo else self.campaign

    @property
    def after_redo(self) -> Campaign:
        return self._redo[-1].campaign if self._redo else self.campaign

    @property
    def modified(self) -> bool:
        return self.campaign is not self._saved

    def mark_saved(self) -> None:
        self._saved = self.campaign
        self._set_campaign(self.campaign)

    def reset(self, campaign: Campaign, saved: bool = True) -> None:
        """Starts again with another campaign and no history."""
        self._open = None
        self._undo.clear()
        self._redo.clear()
        self._saved = campaign if saved else None
        self._set_campaign(campaign)

    def _commit_open(self) -> None:
        if self._open:
            self._open.commit()

    def _move_in_history(self, source: list[_HistoryEntry], opposite: list[_HistoryEntry]) -> str | None:
        self._commit_open()
        if not source:
            return None
        step = source.pop()
        opposite.append(_HistoryEntry(step.name, self.campaign))
        self._set_campaign(step.campaign)
        return step.name

    def _add_to_history(self, transaction: "Transaction") -> None:
        if self.campaign == transaction.start:
            self._set_campaign(transaction.start)
            return
        start = transaction.start
        last_merge = self._undo[-1].merge if self._undo and not self._redo else None
        if last_merge is not None and last_merge == transaction.merge:
            start = self._undo.pop().campaign
            if self.campaign == start:  # as when a letter is typed and deleted
                self._set_campaign(start)
                return
        self._undo.append(_HistoryEntry(transaction.name, start, transaction.merge))
        self._redo.clear()
        self._set_campaign(self._complete(transaction.start, self.campaign))

    def _set_campaign(self, campaign: Campaign) -> None:
        change = Change(self.campaign, campaign)
        self.campaign = campaign
        for listener in self._listeners:
            listener(change)


@dataclass(eq=False)
class Transaction:
    """An edit in progress, which becomes one undo step.

    It ends when it is committed or cancelled, or when anything else edits or undoes; then it does nothing.
    """

    document: Document
    name: str
    merge: Hashable | None
    start: Campaign

    @property
    def is_open(self) -> bool:
        return self.document._open is self

    def update(self, campaign: Campaign) -> None:
        if self.is_open and campaign is not self.document.campaign:
            self.document._set_campaign(campaign)

    def commit(self) -> None:
        if self.is_open:
            self.document._open = None
            self.document._add_to_history(self)

    def cancel(self) -> None:
        self.update(self.start)
        self.commit()
