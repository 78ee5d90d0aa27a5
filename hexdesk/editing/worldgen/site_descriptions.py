"""The kinds of generated adventure site, and the random notes that generated sites get."""

from typing import NamedTuple

from hexdesk.editing.worldgen.names import NameGenerator, words
from hexdesk.model.record import Visibility


class SiteType(NamedTuple):
    """A kind of adventure site, with the words for naming and describing one."""

    kind: str
    settings: str  # where it may stand, with spaces between them
    nouns: str
    visibility: Visibility
    sights: str  # what the players may see, with bars between them


SITE_TYPES = (
    SiteType("ruin", "open forest hills desert swamp", "Halls,Walls,Court,Arches", "obvious",
             "Streets without houses, and one door still locked.|Every statue faces the same way."),
    SiteType("tower", "open hills mountains swamp", "Tower,Spire,Watch", "obvious",
             "A light shows at the top. There is no stair.|It leans a little further each year."),
    SiteType("castle", "hills open", "Keep,Castle,Hold", "obvious",
             "The banners are of a house long extinct.|The gate is open and the table is laid."),
    SiteType("monastery", "mountains hills", "Abbey,Cloister,Priory", "obvious",
             "Its bell rings thirteen at noon.|Guests are welcome for one night, and never two."),
    SiteType("stones", "open hills cold", "Stones,Ring,Dancers", "obvious",
             "No two counts of them agree.|They are warm, and birds will not land on them."),
    SiteType("battlefield", "open cold", "Field,Stand,Folly", "obvious",
             "Rusted spears stand in ranks, like a crop.|Drums are heard here before rain."),
    SiteType("mine", "mountains hills", "Delve,Lode,Diggings", "obvious",
             "The tools lie where they were dropped.|The lowest gallery was walled up from inside."),
    SiteType("lighthouse", "coast", "Light,Beacon,Lamp", "obvious",
             "Its beam points inland.|Nobody has delivered oil here for thirty years."),
    SiteType("oasis", "desert", "Well,Spring,Palms", "obvious",
             "Sweet water, and a cup on a golden chain.|The pool reflects stars by day."),
    SiteType("temple", "forest desert", "Temple,Fane,Sanctum", "hidden",
             "The god’s name is chiselled off every wall.|Fresh flowers lie on a dusty altar."),
    SiteType("shrine", "forest swamp cold mountains", "Shrine,Altar,Cairn", "hidden",
             "Hundreds of left shoes are offered here.|One candle burns, whatever the wind."),
    SiteType("tomb", "hills desert cold open", "Barrow,Tomb,Rest", "hidden",
             "The epitaph is an apology.|The seals are whole, but there are tracks leading out."),
    SiteType("cave", "mountains hills coast", "Caves,Grotto,Maw", "hidden",
             "It breathes in at dawn and out at dusk.|Painted hunters cover the walls, all fleeing."),
    SiteType("lair", "mountains forest swamp cold", "Den,Roost,Pit", "hidden",
             "The bones are sorted by size.|Claw marks, higher than a rider can reach."),
    SiteType("camp", "forest hills", "Camp,Hideout,Fires", "hidden",
             "Forty bedrolls, and the stew still hot.|Stolen bells hang in the trees as an alarm."),
    SiteType("tree", "forest", "Oak,Yew,Bough", "hidden",
             "It bears keys in place of fruit.|It is in blossom on one side and bare on the other."),
    SiteType("wreck", "shallows", "Wreck,Hulk,Galley", "hidden",
             "Three masts show at low tide.|A ship of no known build, with its anchor down."),
    SiteType("dungeon", "mountains hills desert swamp", "Vaults,Deeps,Labyrinth", "secret",
             "Steps go down, worn by feet going one way.|A bronze door, with its bolts on the outside."),
    SiteType("portal", "forest mountains cold desert", "Gate,Door,Threshold", "secret",
             "Through the arch it is another season.|Snow blows out of it, smelling of spice."),
)  # fmt: skip
_TRADES = {
    "coast": "smoked eels,shipwrights,sea salt,pearl divers,retired smugglers",
    "river": "water mills,barge families,dyed cloth,brown ale,steep tolls",
    "hills": "slate quarries,hard cheese,bell founders,silver work,sheepdogs",
    "forest": "bowyers,charcoal,dark honey,carved masks,truffle pigs",
    "open": "horse fairs,barley,windmills,fine wool,lawsuits",
}
_CUSTOMS = words(
    "Every door is painted blue,Nobody goes out at noon,Strangers must give a false name,"
    "The dead keep their votes,Geese serve as the watch,All bargains are sung,Bells are forbidden,"
    "Iron is left at the gate,The youngest adult is mayor,Lamps burn all night on the north wall"
)
_PEOPLE = words(
    "The reeve,The priest,A rich widow,The miller’s heir,The captain of the watch,A blind mapmaker,"
    "The innkeeper,A disgraced knight,The tax collector,A child of nine"
)
_TIES = words(
    "dreams every night of,will pay well for an escort to,sends food in secret to,has lost a brother at,"
    "stole something from,holds the only key to,came back changed from,is being blackmailed from"
)
_DWELLERS = words(
    "A patient ghost,A band of deserters,An exiled sorcerer,A very old troll,A cult of seven,A wyrm,"
    "A hag and her apprentice,A clockwork sentinel,A court of ghouls,A talking beast"
)
_AIMS = words(
    "guards a crown that belongs in,is digging a tunnel towards,holds a hostage from,wants an old wrong "
    "righted in,knows who really rules,trades by night with,has sworn to burn,pines for someone in"
)


def settlement_notes(name_generator: NameGenerator, setting: str, adventure_site: str) -> tuple[str, str]:
    """The players' notes and the GM's. The GM's link to an adventure site, if one is named."""
    pick = name_generator.rng.choice
    hook = f"{pick(_PEOPLE)} {pick(_TIES)} [[{adventure_site}]]." if adventure_site else ""
    return f"Known for its {pick(words(_TRADES[setting]))}. {pick(_CUSTOMS)}.", hook


def adventure_notes(name_generator: NameGenerator, site_type: SiteType, settlement: str) -> tuple[str, str]:
    """The players' notes and the GM's. The GM's link to a settlement, if one is named."""
    pick = name_generator.rng.choice
    aim = f"{pick(_AIMS)} [[{settlement}]]" if settlement else "wants to be left alone"
    return pick(site_type.sights.split("|")), f"{pick(_DWELLERS)} {aim}."
