"""`cardlab lab`, for a user who has Jupyter settings of their own."""

import json
import socket
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from tests.browser.jupyterlab import PATIENCE, private_home, wait_for_address
from tests.cli.commands import CARDLAB
from tests.cli.editions import files_of, text, write_files, write_notebook

fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving_an_edition(home):
    write_notebook(home / "edition/week 1.ipynb", text("# One"))
    command = [*CARDLAB, "lab", "--no-browser", "--port", str(free_port())]
    command += ["mine", "--from", "edition"]
    log = home / "server.log"
    with log.open("wb") as file:
        server = subprocess.Popen(
            command,
            cwd=home,
            env=private_home(home),
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        yield wait_for_address(server, log)
    finally:
        server.terminate()
        server.wait(PATIENCE)


@pytest.mark.parametrize(
    "section",
    [
        "IdentityProvider",
        pytest.param("ServerApp", marks=pytest.mark.long),
        pytest.param("NotebookApp", marks=pytest.mark.long),
    ],
)
def test_there_is_a_token_even_if_the_users_settings_have_none(tmp_path, section):
    settings = json.dumps({section: {"token": ""}})
    write_files(tmp_path, {"config/jupyter_server_config.json": settings})
    with serving_an_edition(tmp_path) as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{address}/api/contents")
        with fetch(f"{address}/?token={token}") as page:
            assert "/lab/tree/week%201.ipynb" in page.url


def test_the_users_own_tabs_are_left_alone(tmp_path):
    tabs = {"data": {"notebook:thesis.ipynb": {}}, "metadata": {"id": "default"}}
    own = "config/lab/workspaces/default-37a8.jupyterlab-workspace"
    write_files(tmp_path, {own: json.dumps(tabs)})
    before = files_of(tmp_path / "config/lab")
    with serving_an_edition(tmp_path) as (address, token):
        workspace = f"{address}/lab/api/workspaces/default?token={token}"
        assert json.load(fetch(workspace))["data"] == {}
        lesson = {"notebook:week 1.ipynb": {}}
        saved = json.dumps(tabs | {"data": lesson}).encode()
        fetch(urllib.request.Request(workspace, saved, method="PUT")).close()
        assert json.load(fetch(workspace))["data"] == lesson
    assert files_of(tmp_path / "config/lab") == before
