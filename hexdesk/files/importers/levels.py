"""Imports every level of a Worldographer file at once, each as a map under the next coarser one."""

import dataclasses
from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.build_campaign import ImportResult, TerrainMatch, build_campaign
from hexdesk.files.importers.common.map_draft import ImportOptions, ImportReport, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.detect_format import OTHER_PARTS, read_source
from hexdesk.files.importers.maps.worldographer.level import ON_ANOTHER_LEVEL
from hexdesk.files.progress import Progress, ignore_progress, sub_progress
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import MIN_MILES, Map, MapParent
from hexdesk.model.map_ids import with_map_added
from hexdesk.rules.registry import rulebook_of


def read_drafts(
    file: SourceFile, options: ImportOptions, progress: Progress = ignore_progress
) -> list[MapDraft]:
    """The chosen part of a file or, with `all_levels`, each of its levels from the coarsest."""
    if not options.all_levels:
        return [read_source(file, options, progress)]
    drafts = [read_source(file, dataclasses.replace(options, part=0), sub_progress(progress, 0, 0.5))]
    if not drafts[0].has_levels:
        raise BadInput("it is not a Worldographer file with several levels.")
    for part in range(1, len(drafts[0].parts)):
        drafts.append(
            read_source(file, dataclasses.replace(options, part=part), sub_progress(progress, 0.5, 1))
        )
    return sorted(drafts, key=lambda draft: len(draft.hex_rect))


def build_maps(
    drafts: Sequence[MapDraft], options: ImportOptions, choices: Mapping[str, str], like: Campaign | None
) -> ImportResult:
    """A campaign with a map for each draft. It has the rules and the terrains of `like`."""
    results = [build_campaign(drafts[0], options, choices, like=like)]
    campaign = results[0].campaign
    for draft in drafts[1:]:
        results.append(build_campaign(draft, options, choices, like=campaign))
        campaign = replace(campaign, terrains=results[-1].campaign.terrains)
        campaign = with_map_added(campaign, _under_last_map(campaign, results[-1].hex_map, draft))
    if len(results) == 1:
        return results[0]
    return ImportResult(campaign, campaign.maps[0], _all_matches(results), _whole_report(results))


def _under_last_map(campaign: Campaign, hex_map: Map, draft: MapDraft) -> Map:
    """Every level covers the same ground, so their widths give the ratio of their scales."""
    parent = campaign.maps[-1]
    across = max(1, round(Fraction(hex_map.hex_rect.columns, parent.hex_rect.columns)))
    miles = max(rulebook_of(campaign).map_miles(campaign, parent) / across, MIN_MILES)
    name = f"{draft.name}, {draft.level.lower()}"
    return replace(hex_map, name=name, hex_miles=miles, parent=MapParent(map=parent.id))


def _all_matches(results: Sequence[ImportResult]) -> list[TerrainMatch]:
    matches: dict[str, TerrainMatch] = {}
    for result in results:
        for match in result.matches:
            earlier = matches.get(match.source.name)
            matches[match.source.name] = (
                earlier._replace(hexes=earlier.hexes + match.hexes) if earlier else match
            )
    return sorted(matches.values(), key=lambda match: -match.hexes)


def _whole_report(results: Sequence[ImportResult]) -> ImportReport:
    """What any level left out, less what another level took."""
    report = ImportReport()
    for result in results:
        for cause, cases in result.report.items():
            if cause not in (OTHER_PARTS, ON_ANOTHER_LEVEL):
                report[cause] = list(dict.fromkeys([*report.get(cause, []), *cases]))
    left_by_each = [set(result.report.get(ON_ANOTHER_LEVEL, ())) for result in results]
    for case in sorted(set.intersection(*left_by_each)):
        report.add(ON_ANOTHER_LEVEL, case)
    return report
