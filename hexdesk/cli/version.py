"""`--version`, apart from the other options so that the entry point loads nothing else."""

import click

version_option = click.version_option(package_name="hexdesk", prog_name="hexdesk")
