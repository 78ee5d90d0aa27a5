"""Keeps hold of one topic through edits and undo, and makes the edits of its page."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.campaign import Campaign
from hexdesk.model.topics import TOPIC_FIELDS, Topic, kind_of
from hexdesk.ui.core.session import Session


class _Typing(NamedTuple):
    """A run of edits to one field."""

    merge: Hashable
    before: Campaign
    topic: Topic  # as it was before
    result: Campaign


class TopicEditor:
    """The topic that a page shows. Consecutive changes to one field are one undo step."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._topic: Topic | None = None
        self._records: tuple[Topic, ...] = ()  # the version of its list that `_topic` is in
        self._serial = 0
        self._typing: _Typing | None = None

    @property
    def topic(self) -> Topic | None:
        """As it now is; None once it has been deleted."""
        if self._topic and (records := self._list_of(self._topic)) is not self._records:
            self._topic, self._records = _track(self._topic, self._records, records), records
        return self._topic

    def hold(self, topic: Topic | None) -> None:
        self._topic, self._records = topic, self._list_of(topic) if topic else ()
        self._serial += 1

    def set_field(self, field: str, value: object) -> None:
        def change(campaign: Campaign, topic: Topic) -> Campaign:
            return with_topic_changed(campaign, topic, replace(topic, **{field: value}))

        self.change(field, change)

    def change(self, field: str, change: Callable[[Campaign, Topic], Campaign]) -> None:
        """Each keystroke is applied to the campaign as it was before the first.

        So links follow only the finished name, and the journal gets only the last status.
        """
        if not (topic := self.topic):
            return
        merge, typing = (self, self._serial, field), self._typing
        if not (typing and typing.merge == merge and typing.result is self.session.campaign):
            typing = _Typing(merge, self.session.campaign, topic, self.session.campaign)
        after = change(typing.before, typing.topic)
        self.session.edit(f"Edit {kind_of(topic)}", after, merge)
        self._typing = typing._replace(result=self.session.campaign)

    def delete(self) -> None:
        if topic := self.topic:
            self.session.edit(f"Delete {topic.name}", with_topic_changed(self.session.campaign, topic, None))

    def _list_of(self, topic: Topic) -> tuple[Topic, ...]:
        records: tuple[Topic, ...] = getattr(self.session.campaign, TOPIC_FIELDS[type(topic)])
        return records


def _track(topic: Topic, old: tuple[Topic, ...], new: tuple[Topic, ...]) -> Topic | None:
    """An edit leaves a topic where it is in its list. Adding or deleting another leaves it its name."""
    index = next((index for index, each in enumerate(old) if each is topic), None)
    if index is not None and len(old) == len(new) and new[index].name == topic.name:
        return new[index]
    named = next((each for each in new if each.name == topic.name), None)
    return named or (new[index] if index is not None and len(old) == len(new) else None)
