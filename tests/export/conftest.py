import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.storage.save import save


@pytest.fixture(autouse=True)
def widget_application(qapp):
    """The command would otherwise start an application that can hold no windows."""


@pytest.fixture
def run(tmp_path):
    """Runs `hexdesk export` on a campaign, into a folder that holds nothing else."""
    (tmp_path / "out").mkdir()

    def export(campaign, name, *options, status=0, force=True):
        file, out = tmp_path / "vale.hexdesk.json", tmp_path / "out" / name
        file.unlink(missing_ok=True)
        save(campaign, file)
        options += ("--force",) if force else ()
        result = CliRunner().invoke(main, ["export", str(file), str(out), *options], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return out, result.output

    return export
