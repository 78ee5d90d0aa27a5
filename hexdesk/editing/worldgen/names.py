"""Generates place names: some from English words, some from a made-up language chosen for each world."""

import random
from collections.abc import Callable, Iterator

from hexdesk.editing.worldgen.word_lists import without_repeats, word_lists, words

_TRIES = 12
_SHARE_OF_SOUNDS = 0.6  # of its language's, so that two worlds with one language still differ


class NameGenerator:
    """A seeded source of names. It gives no name twice, so that a link in a note leads to one place."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        lists = word_lists("names")
        language = rng.choice(lists["languages"])
        self._starts = self._dealt(language["starts"])
        self._middles, self._ends = (self._some_of(language[part]) for part in ("middles", "ends"))
        self._prefixes, self._adjectives, self._owners = (
            self._dealt(lists[name]) for name in ("prefixes", "adjectives", "owners")
        )
        self._suffixes = {setting: self._dealt(text) for setting, text in lists["suffixes"].items()}
        self._famous = words(lists["famous"])
        self._used: set[str] = set()

    def _dealt(self, text: str) -> Iterator[str]:
        return without_repeats(words(text), self.rng)

    def _some_of(self, text: str) -> list[str]:
        sounds = words(text)
        return self.rng.sample(sounds, round(len(sounds) * _SHARE_OF_SOUNDS))

    def invented_word(self, length: int = 0) -> str:
        """A word of the made-up language, with at least `length` middle syllables."""
        word = next(self._starts)
        end = self.rng.choice([end for end in self._ends if end[:2] not in word.lower()])  # no stammer
        clash = (
            word[-1] == end[0] or not set(word[-2:] + end[0]) & set("aeiouyAEIOUY") or end[1] not in "aeiouy"
        )
        needs_middle = clash or self.rng.random() < 0.4
        for _ in range(max(length, int(needs_middle))):
            word += self.rng.choice(self._middles if end[1] in "aeiouy" else "aeio")
        return self.invented_word(length) if word + end in self._famous else word + end

    def world(self) -> str:
        return self._from_patterns("{word}", "{word}", "The {word} Marches", "The {word} Reach", "Old {word}")

    def realm(self) -> str:
        return self._from_patterns("{word}", "{word}", "{noun} of {word}", nouns="Kingdom,Duchy,March,League")

    def settlement(self, setting: str, ancient: bool) -> str:
        def plain(word: str) -> str:
            first, last = next(self._prefixes), next(self._suffixes[setting])
            return word if first[-1] == last[0] or first.lower() == last else first + last

        return self._unused(lambda word: word if ancient or self.rng.random() < 0.2 else plain(word))

    def river(self, size: str) -> str:
        if size == "river":
            return self._from_patterns("River {word}", "The {word}", "{first}water")
        return self._from_patterns("{first} {noun}", nouns="Beck,Run,Brook,Burn")

    def lake(self) -> str:
        return self._from_patterns("Lake {word}", "Lake {word}", "{first}mere", "{first} Water")

    def island(self) -> str:
        return self._from_patterns("{word}", "Isle of {word}", "{first} Isle", "{owner}’s Isle")

    def place(self, nouns: str) -> str:
        """A name for a site. `nouns` are what it may be called, with commas between them."""
        forms = ("The {mood} {noun}", "{noun} of {word}", "{first} {noun}", "The {owner}’s {noun}")
        return self._from_patterns(forms[0], *forms, nouns=nouns)

    def region(self, nouns: str) -> str:
        """A name for a region or a sea. `nouns` are as for a site."""
        forms = ("The {mood} {noun}", "The {word} {noun}", "The {first} {noun}")
        return self._from_patterns(*forms, nouns=nouns)

    def _from_patterns(self, *forms: str, nouns: str = "") -> str:
        def fill(word: str) -> str:
            form = self.rng.choice(forms)
            lists = {"mood": self._adjectives, "first": self._prefixes, "owner": self._owners}
            drawn = {name: next(each) for name, each in lists.items() if f"{{{name}}}" in form}
            return form.format(word=word, noun=self.rng.choice(words(nouns)), **drawn)

        return self._unused(fill)

    def _unused(self, make: Callable[[str], str]) -> str:
        """An unused name, which `make` builds from a made-up word. The word grows as attempts fail."""
        tries = 0
        while (name := make(self.invented_word(tries // _TRIES))) in self._used:
            tries += 1
            if tries > 2 * _TRIES:  # the plain words have run out
                make = str
        self._used.add(name)
        return name
