"""The steps of making a world, in order."""

from collections.abc import Callable

from msgspec.structs import replace

from hexdesk.editing.worldgen import places
from hexdesk.editing.worldgen.land import Land, raise_land
from hexdesk.editing.worldgen.mesh import Floats, Mesh, highest
from hexdesk.editing.worldgen.names import Namer
from hexdesk.editing.worldgen.recipe import Recipe
from hexdesk.editing.worldgen.roads import with_roads
from hexdesk.editing.worldgen.waters import Waters
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.cartography import Look
from hexdesk.model.map import Map

# Told the share that is done and what is under way. It may raise, to stop the work.
Progress = Callable[[float, str], None]


def generate(recipe: Recipe, progress: Progress = lambda share, step: None) -> Campaign:
    progress(0, "Raising the land")
    world, land = _land(recipe)
    namer = Namer(recipe.seed)
    name = namer.realm()
    progress(0.15, "Running the rivers")
    waters = Waters(land, recipe.rivers)
    riverside = waters.riverside
    _water(land, riverside)
    progress(0.35, "Founding towns")
    homes = places.settle(land, riverside, recipe.people)
    sites = tuple(places.key_sites(land, riverside, homes, namer))
    progress(0.42, "Naming the land")
    world = replace(
        land.drawn_on(world),
        rivers=tuple(waters.rivers(namer)),
        cliffs=tuple(waters.cliffs()),
        sites=sites,
        regions=tuple(places.regions(land, namer)),
        labels=tuple(places.sea_names(land, namer)),
        look=Look(title=name, scale_bar=True, compass=True),
    )
    world = with_roads(world, land, homes, lambda share: progress(0.5 + share / 2, "Laying roads"))
    return _campaign(recipe, name, world)


def bare_land(recipe: Recipe) -> Campaign:
    """The first step alone, which is quick enough to preview a large world."""
    world, land = _land(recipe)
    return _campaign(recipe, Namer(recipe.seed).realm(), land.drawn_on(world))


def _land(recipe: Recipe) -> tuple[Map, Land]:
    world = Map.new(recipe.columns, recipe.rows, recipe.orientation, recipe.shifted)
    return world, raise_land(Mesh(world.frame, recipe.seed), recipe)


def _water(land: Land, riverside: Floats) -> None:
    """Rivers green the dry country, and flood the wet."""
    mesh = land.mesh
    land.cover((riverside > 0) & land.of("plains"), "grassland")
    land.cover((riverside > 0) & land.of("desert"), "plains")
    sodden = (
        mesh.blurred(riverside + land.water, 2) + 0.3 * land.moisture + 0.35 * mesh.noise("swamps", 12, 3)
    )
    flat = (land.relief < 0.05) & (land.moisture > -0.2) & ~land.water & ~land.of("snow", "tundra")
    swamp = highest(sodden, flat, 0.1)
    land.cover(swamp & mesh.beside(swamp), "swamp")


def _campaign(recipe: Recipe, name: str, world: Map) -> Campaign:
    return Campaign(name=name, rules=Rules(system=recipe.system), maps=(world,))
