import os

import pytest

from tests.browser.jupyterlab import CHROMIUM, open_lab


@pytest.fixture(scope="session")
def shared_lab(tmp_path_factory):
    if CHROMIUM is None:
        give_up = pytest.fail if os.getenv("CI", "").lower() == "true" else pytest.skip
        give_up("browser tests need `chromium` on PATH")
    home = tmp_path_factory.mktemp("lab")
    with open_lab(home / "mes leçons", home) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """The one JupyterLab that all browser tests share."""
    shared_lab.blocked.clear()
    yield shared_lab
    assert shared_lab.blocked == []
