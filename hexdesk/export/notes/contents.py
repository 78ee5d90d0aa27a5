"""Makes every file of a folder of notes, in memory."""

from msgspec.structs import replace

from hexdesk.export.map_picture import MapPicture
from hexdesk.export.notes.pictures import with_pictures
from hexdesk.export.notes.writing import NoteWriter, map_picture_name
from hexdesk.export.options import ExportOptions
from hexdesk.export.raster import hex_size_for, image_bytes
from hexdesk.export.source import ExportSource
from hexdesk.files.campaign.encode import dumps_record
from hexdesk.files.notes_folder import MAPS_FILE, PICTURES
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import HexDetail
from hexdesk.model.found_by import with_found_by_changed
from hexdesk.model.map import Map

_MAX_MAP_PIXELS = 6_000_000


def folder_contents(source: ExportSource, progress: Progress) -> dict[str, bytes]:
    """Each file by its path within the folder."""
    campaign, pictures = with_pictures(source, sub_progress(progress, 0, 0.2))
    files = {f"{PICTURES}/{name}": content for name, content in pictures.items()}
    writer = NoteWriter(campaign, source.has_secrets)
    for done, (path, text) in enumerate(writer.notes(source.edition)):
        progress(0.2 + 0.3 * done / len(writer.pages.all))
        files[path] = text.encode(errors="replace")
    files[MAPS_FILE] = dumps_record(_without_key(campaign))
    share = 0.5 / len(campaign.maps)
    for done, (page, hex_map) in enumerate(
        zip(writer.pages.of_kind("map"), source.campaign.maps, strict=True)
    ):
        picture = MapPicture(source.on_map(hex_map), ExportOptions(".jpg"))
        size = hex_size_for(picture, ".jpg", None, _MAX_MAP_PIXELS)
        map_progress = sub_progress(progress, 0.5 + done * share, 0.5 + (done + 1) * share)
        files[f"Maps/{map_picture_name(page)}"] = image_bytes(picture, ".jpg", size, map_progress)
    return files


def _without_key(campaign: Campaign) -> Campaign:
    """The maps, rules, calendar and tables, without all that the notes hold."""

    def bare_map(hex_map: Map) -> Map:
        details = {at: replace(detail, notes="", gm_notes="") for at, detail in hex_map.hexes.items()}
        return replace(
            hex_map,
            sites=(),
            hexes={at: detail for at, detail in details.items() if detail != HexDetail()},
            regions=tuple(replace(region, notes="", gm_notes="") for region in hex_map.regions),
        )

    bare = Campaign(
        name=campaign.name,
        terrains=campaign.terrains,
        calendar=campaign.calendar,
        events=campaign.events,
        weather_tables=campaign.weather_tables,
        encounter_checks=campaign.encounter_checks,
        tables=campaign.tables,
        provisioning=campaign.provisioning,
        maps=tuple(map(bare_map, campaign.maps)),
        links=tuple(
            replace(link, notes="", gm_notes="") for link in campaign.links if not link.leads_nowhere
        ),
    )
    return with_found_by_changed(bare.with_rules_of(campaign), lambda keys: ())
