"""Generates place names: some from English words, some from a made-up language chosen for each world."""

import random
from collections.abc import Callable


def words(text: str) -> list[str]:
    """Split a comma-separated list."""
    return [word.strip() for word in text.split(",")]


_LANGUAGES = (  # how a word starts, goes on and ends
    ("Al,Bran,Cael,Dun,El,Gal,Hal,Is,Kel,Lor,Mor,Ner,Os,Pen,Ros,Tam,Ul,Ver,Wyn,Yar", "a,e,i,o,er,an,el",
     "dor,wen,mar,th,ric,lin,ven,rran,dry,mond,ssa,way"),
    ("Ask,Brim,Dal,Eld,Frey,Grim,Hjal,Jor,Kald,Nor,Orm,Ran,Skal,Thor,Ulv,Var,Vind,Yr", "a,e,en,ar,is,ur",
     "vik,heim,gard,nes,dal,mark,stad,sund,by,fell,rok"),
    ("Ash,Bah,Dar,Esh,Far,Hal,Ish,Jaz,Kash,Mar,Nah,Qar,Sam,Tal,Um,Yaz,Zar,Zem", "a,i,u,ar,ab,ir,am",
     "kand,shan,ra,bad,zir,mun,ket,dah,lim,sar,ruk"),
    ("Aur,Bel,Cal,Cor,Est,Fal,Il,Luc,Mer,Nov,Or,Pal,Ser,Tar,Val,Ves,Vol,Sol", "a,e,i,o,en,ar,av",
     "na,ria,to,nza,ne,lis,ro,ssa,mo,ra,cia,nte"),
)  # fmt: skip
_PREFIXES = words(
    "Alder,Amber,Ash,Badger,Barrow,Black,Bram,Briar,Cairn,Cinder,Cold,Copper,Crow,Elder,Ember,Fallow,Fern,"
    "Flint,Fox,Gold,Grey,Hart,Hawk,Hazel,Heron,Holly,Honey,Iron,Lark,Long,Mist,Moss,Nettle,Oak,Otter,"
    "Owl,Raven,Red,Rook,Rowan,Rush,Salt,Silver,Sloe,Star,Stone,Swan,Tansy,Thistle,Thorn,White,Willow,Winter,"
    "Wolf,Wren,Yarrow,Yew"
)
_SUFFIXES = {
    "coast": words("haven,port,strand,wick,sands,quay,ness,cove"),
    "river": words("ford,bridge,weir,bank,mill,wade,reach,lock"),
    "hills": words("crag,fell,tor,ridge,cliff,down,howe,scar"),
    "forest": words("wood,hurst,shaw,glade,holt,grove,den,hollow"),
    "open": words("field,ton,stead,mead,cross,well,bury,thorpe,garth"),
}
_ADJECTIVES = words(
    "Ashen,Bitter,Broken,Crooked,Dreaming,Drowsy,Elder,Endless,Forsaken,Gilded,Hollow,Howling,Hungry,Last,"
    "Lonely,Nameless,Pale,Restless,Shattered,Shrouded,Silent,Singing,Sleeping,Sunless,Veiled,Wandering,"
    "Weeping,Whispering"
)
_OWNERS = words("Witch,Giant,Widow,Hermit,King,Queen,Pilgrim,Tinker,Miser,Abbot,Hangman,Piper,Wyrm,Fool")
_TRIES = 12


class NameGenerator:
    """A seeded source of names. It gives no name twice, so that a link in a note leads to one place."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self._language = [words(part) for part in self.rng.choice(_LANGUAGES)]
        self._used: set[str] = set()

    def invented_word(self, length: int = 0) -> str:
        """A word of the made-up language, with at least `length` middle syllables."""
        starts, middles, ends = self._language
        word, end = self.rng.choice(starts), self.rng.choice(ends)
        clash = (
            word[-1] == end[0] or not set(word[-2:] + end[0]) & set("aeiouyAEIOUY") or end[1] not in "aeiouy"
        )
        needs_middle = clash or self.rng.random() < 0.4
        for _ in range(max(length, int(needs_middle))):
            word += self.rng.choice(middles if end[1] in "aeiouy" else "aeio")
        return word + end

    def realm(self) -> str:
        forms = ("{}", "{}", "The {} Marches", "The {} Reach", "The Lands of {}", "Old {}")
        return self._unused(lambda word: self.rng.choice(forms).format(word))

    def settlement(self, setting: str, ancient: bool) -> str:
        def plain(word: str) -> str:
            first, last = self.rng.choice(_PREFIXES), self.rng.choice(_SUFFIXES[setting])
            return word if first[-1] == last[0] else first + last

        return self._unused(lambda word: word if ancient or self.rng.random() < 0.2 else plain(word))

    def river(self, size: str) -> str:
        forms = (
            ("River {word}", "The {word}", "{first}water")
            if size == "river"
            else ("{first} Beck", "{first} Run")
        )
        return self._from_patterns(forms, "")

    def place(self, nouns: str) -> str:
        """A name for a site. `nouns` are what it may be called, with commas between them."""
        forms = (
            "The {mood} {noun}",
            "The {mood} {noun}",
            "{noun} of {word}",
            "{first} {noun}",
            "The {owner}’s {noun}",
        )
        return self._from_patterns(forms, self.rng.choice(words(nouns)))

    def region(self, nouns: str) -> str:
        """A name for a region or a sea. `nouns` are as for a site."""
        return self._from_patterns(
            ("The {mood} {noun}", "The {word} {noun}", "The {first} {noun}"), self.rng.choice(words(nouns))
        )

    def _from_patterns(self, forms: tuple[str, ...], noun: str) -> str:
        pick = self.rng.choice
        return self._unused(
            lambda word: pick(forms).format(
                word=word, noun=noun, mood=pick(_ADJECTIVES), first=pick(_PREFIXES), owner=pick(_OWNERS)
            )
        )

    def _unused(self, make: Callable[[str], str]) -> str:
        """An unused name, which `make` builds from a made-up word. The word grows as attempts fail."""
        tries = 0
        while (name := make(self.invented_word(tries // _TRIES))) in self._used:
            tries += 1
            if tries > 2 * _TRIES:  # the plain words have run out
                make = str
        self._used.add(name)
        return name
