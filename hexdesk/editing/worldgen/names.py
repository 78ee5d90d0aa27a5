"""Names: some in plain words that suit the place, some in an old tongue that each world has to itself."""

import random
from collections.abc import Callable


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_TONGUES = (  # how a word starts, goes on and ends
    ("Al,Bran,Cael,Dun,El,Gal,Hal,Is,Kel,Lor,Mor,Ner,Os,Pen,Ros,Tam,Ul,Ver,Wyn,Yar", "a,e,i,o,er,an,el",
     "dor,wen,mar,th,ric,lin,ven,rran,dry,mond,ssa,way"),
    ("Ask,Brim,Dal,Eld,Frey,Grim,Hjal,Jor,Kald,Nor,Orm,Ran,Skal,Thor,Ulv,Var,Vind,Yr", "a,e,en,ar,is,ur",
     "vik,heim,gard,nes,dal,mark,stad,sund,by,fell,rok"),
    ("Ash,Bah,Dar,Esh,Far,Hal,Ish,Jaz,Kash,Mar,Nah,Qar,Sam,Tal,Um,Yaz,Zar,Zem", "a,i,u,ar,ab,ir,am",
     "kand,shan,ra,bad,zir,mun,ket,dah,lim,sar,ruk"),
    ("Aur,Bel,Cal,Cor,Est,Fal,Il,Luc,Mer,Nov,Or,Pal,Ser,Tar,Val,Ves,Vol,Sol", "a,e,i,o,en,ar,av",
     "na,ria,to,nza,ne,lis,ro,ssa,mo,ra,cia,nte"),
)  # fmt: skip
_FIRST = words(
    "Alder,Amber,Ash,Badger,Barrow,Black,Bram,Briar,Cairn,Cinder,Cold,Copper,Crow,Elder,Ember,Fallow,Fern,"
    "Flint,Fox,Gold,Grey,Hart,Hawk,Hazel,Heron,Holly,Honey,Iron,Lark,Long,Mist,Moss,Nettle,Oak,Otter,"
    "Owl,Raven,Red,Rook,Rowan,Rush,Salt,Silver,Sloe,Star,Stone,Swan,Tansy,Thistle,Thorn,White,Willow,Winter,"
    "Wolf,Wren,Yarrow,Yew"
)
_LAST = {
    "coast": words("haven,port,strand,wick,sands,quay,ness,cove"),
    "river": words("ford,bridge,weir,bank,mill,wade,reach,lock"),
    "hills": words("crag,fell,tor,ridge,cliff,down,howe,scar"),
    "forest": words("wood,hurst,shaw,glade,holt,grove,den,hollow"),
    "open": words("field,ton,stead,mead,cross,well,bury,thorpe,garth"),
}
_MOODS = words(
    "Ashen,Bitter,Broken,Crooked,Dreaming,Drowsy,Elder,Endless,Forsaken,Gilded,Hollow,Howling,Hungry,Last,"
    "Lonely,Nameless,Pale,Restless,Shattered,Shrouded,Silent,Singing,Sleeping,Sunless,Veiled,Wandering,"
    "Weeping,Whispering"
)
_OWNERS = words("Witch,Giant,Widow,Hermit,King,Queen,Pilgrim,Tinker,Miser,Abbot,Hangman,Piper,Wyrm,Fool")
_TRIES = 12


class Namer:
    """Gives no name twice, so that a link in a note leads to one place."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self._tongue = [words(part) for part in self.dice.choice(_TONGUES)]
        self._used: set[str] = set()

    def old_word(self, length: int = 0) -> str:
        starts, middles, ends = self._tongue
        word, end = self.dice.choice(starts), self.dice.choice(ends)
        clash = (
            word[-1] == end[0] or not set(word[-2:] + end[0]) & set("aeiouyAEIOUY") or end[1] not in "aeiouy"
        )
        for _ in range(max(length, clash or self.dice.random() < 0.4)):
            word += self.dice.choice(middles if end[1] in "aeiouy" else "aeio")
        return word + end

    def realm(self) -> str:
        forms = ("{}", "{}", "The {} Marches", "The {} Reach", "The Lands of {}", "Old {}")
        return self._fresh(lambda word: self.dice.choice(forms).format(word))

    def settlement(self, setting: str, ancient: bool) -> str:
        def plain(word: str) -> str:
            first, last = self.dice.choice(_FIRST), self.dice.choice(_LAST[setting])
            return word if first[-1] == last[0] else first + last

        return self._fresh(lambda word: word if ancient or self.dice.random() < 0.2 else plain(word))

    def river(self, size: str) -> str:
        forms = (
            ("River {word}", "The {word}", "{first}water")
            if size == "river"
            else ("{first} Beck", "{first} Run")
        )
        return self._formed(forms, "")

    def place(self, nouns: str) -> str:
        """`nouns` are what it may be called, with commas between them."""
        forms = (
            "The {mood} {noun}",
            "The {mood} {noun}",
            "{noun} of {word}",
            "{first} {noun}",
            "The {owner}’s {noun}",
        )
        return self._formed(forms, self.dice.choice(words(nouns)))

    def expanse(self, nouns: str) -> str:
        return self._formed(
            ("The {mood} {noun}", "The {word} {noun}", "The {first} {noun}"), self.dice.choice(words(nouns))
        )

    def _formed(self, forms: tuple[str, ...], noun: str) -> str:
        pick = self.dice.choice
        return self._fresh(
            lambda word: pick(forms).format(
                word=word, noun=noun, mood=pick(_MOODS), first=pick(_FIRST), owner=pick(_OWNERS)
            )
        )

    def _fresh(self, make: Callable[[str], str]) -> str:
        tries = 0
        while (name := make(self.old_word(tries // _TRIES))) in self._used:
            tries += 1
            if tries > 2 * _TRIES:  # the plain words have run out
                make = str
        self._used.add(name)
        return name
