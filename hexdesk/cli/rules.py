"""`hexdesk rules`: lists the rulebooks, or writes one out to be edited."""

from pathlib import Path

import click

from hexdesk.cli.campaigns import open_campaign, refuse_to_replace
from hexdesk.cli.options import force_option, json_option
from hexdesk.cli.printing import aligned, print_json
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps_record
from hexdesk.files.rulebook_file import save_rulebook
from hexdesk.rules.registry import rulebook_data, rulebook_names


@click.command("rules")
@click.argument("id", required=False)
@click.argument("output", required=False, metavar="[OUT.json]", type=click.Path(path_type=Path))
@click.option(
    "--from", "file", type=click.Path(path_type=Path), help="A campaign, for its own copies of rulebooks."
)
@force_option
@json_option
@version_option
def command(id: str | None, output: Path | None, file: Path | None, force: bool, as_json: bool) -> None:
    """List the rulebooks, or write one out to be edited. With no OUT.json, it is printed."""
    campaign = open_campaign(file) if file else None
    names = rulebook_names(campaign)
    if id is None:
        if as_json:
            print_json([{"id": each, "name": name} for each, name in names.items()])
        else:
            click.echo("\n".join(aligned(list(names.items()))))
        return
    id = id.strip().lower()
    if id not in names:
        raise BadInput(f"“{id}” is not a rulebook ({', '.join(names)}).")
    if (data := rulebook_data(campaign, id)) is None:
        raise BadInput(f"{names[id]} is built in, and has no file. Its numbers are a campaign’s house rules.")
    if output is None:
        click.echo(dumps_record(data), nl=False)
        return
    refuse_to_replace(output, force)
    save_rulebook(data, output)
    if as_json:
        print_json({"id": id, "name": names[id], "file": str(output)})
    else:
        click.echo(f"{names[id]}: saved as {output}.")
