"""`hexdesk serve`."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from hexdesk.cli import main
from hexdesk.files.storage.save import save
from hexdesk.grid import Hex
from hexdesk.live.access_token import current_token
from hexdesk.model.movers import Mover
from tests.live.networks import set_interfaces
from tests.live.test_following import START, STEPPED
from tests.live.viewers import LOOPBACK, Viewer, fetch
from tests.players.campaigns import new_party_at


@pytest.fixture
def file(tmp_path):
    pedlar = Mover(name="Pedlar", visibility="obvious", waypoints=(Hex(3, 4), Hex(9, 4)))
    save(replace(START, movers=(pedlar,)), tmp_path / "vale.hexdesk.json")
    return tmp_path / "vale.hexdesk.json"


@pytest.fixture
def ctrl_c_heeded():
    """A shell's background job ignores Ctrl+C, and so would the programs that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is sent as a signal")
def test_it_prints_the_address_follows_the_file_and_outlasts_a_broken_one(file, ctrl_c_heeded):
    arguments = [sys.executable, "-m", "hexdesk", "serve", file, "--host", LOOPBACK, "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert fetch(url).status == 200
            with closing(Viewer(url)) as viewer:
                viewer.wait_for("Pedlar")
                file.write_text("{")
                assert "The players keep the last view" in process.stderr.readline()
                save(STEPPED, file)
                viewer.wait_for("Keep")
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0 and process.stderr.read() == ""
        finally:
            process.kill()


def test_nothing_listens_after_it_is_killed(file):
    arguments = [sys.executable, "-m", "hexdesk", "serve", file, "--host", LOOPBACK, "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        url = process.stdout.readline().strip()
        status = fetch(url).status
        process.kill()
        process.stdout.read()  # ends when the server's process has ended too
    assert status == 200
    with pytest.raises(ConnectionRefusedError):
        fetch(url)


def refusal(file, *options):
    result = CliRunner().invoke(main, ["serve", str(file), *options])
    assert result.stdout == ""
    return result.exit_code, result.stderr


def test_no_network_is_said_plainly(file, monkeypatch):
    set_interfaces(monkeypatch)
    code, message = refusal(file)
    assert code == 1 and "on no network" in message and "--host 127.0.0.1" in message


def test_a_port_in_use_is_named_and_the_token_is_not_replaced_for_nothing(file, table):
    token = current_token()
    code, message = refusal(file, "--host", LOOPBACK, "--port", str(table.port), "--new-address")
    assert code == 1 and f"Port {table.port} is in use" in message and current_token() == token


def test_it_does_not_guess_whose_map_to_show(file):
    save(replace(START, parties=(*START.parties, new_party_at(Hex(8, 8), id="them", name="Them"))), file)
    assert "Name one with --party" in refusal(file, "--host", LOOPBACK)[1]
    save(replace(START, parties=()), file)
    assert "has no party" in refusal(file, "--host", LOOPBACK)[1]
