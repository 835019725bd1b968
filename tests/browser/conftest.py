import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.jupyterlab import CHROMIUM, open_lab


@pytest.fixture(scope="session")
def playwright():
    if CHROMIUM is None:
        give_up = pytest.fail if os.getenv("CI", "").lower() == "true" else pytest.skip
        give_up("browser tests need `chromium` on PATH")
    with sync_playwright() as only_one:  # A process cannot have two.
        yield only_one


@pytest.fixture(scope="session")
def shared_lab(playwright, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with open_lab(playwright, home / "mes leçons", home) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """The one JupyterLab that all browser tests share."""
    shared_lab.blocked.clear()
    yield shared_lab
    assert shared_lab.blocked == []
