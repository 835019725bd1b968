"""Jupyter's settings for one run of `cardlab lab`. The user's own are left alone."""

import hashlib
import json
import os
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_data_dir

from cardlab._course import lessons_in

# Whatever other kernels there are, the lessons get the Python that has cardlab.
KERNEL = {
    "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
    "display_name": "Python 3 (cardlab)",
    "language": "python",
    "metadata": {"debugger": True},
}
OVERRIDES = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    # Slides need every cell drawn, and no blank page to scroll into.
    "@jupyterlab/notebook-extension:tracker": {
        "scrollPastEnd": False,
        "windowingMode": "none",
    },
    "@jupyterlab/docmanager-extension:plugin": {
        "defaultViewers": {"markdown": "Markdown Preview"}
    },
    # Or ipykernel 7 runs a widget's callbacks on a second thread.
    "@jupyterlab/apputils-extension:kernels-settings": {
        "commsOverSubshells": "disabled"
    },
}


def install(home: Path) -> None:
    """Write the settings to a folder that Jupyter will search before any other."""
    contents = {
        "kernels/python3/kernel.json": KERNEL,
        "labconfig/default_setting_overrides.json": OVERRIDES,
    }
    for name, settings in contents.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(json.dumps(settings), encoding="utf-8")
    extension = str(files("cardlab") / "labextension")
    shutil.copytree(extension, home / "labextensions" / "cardlab")
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        places = [str(home), os.getenv(variable)]
        os.environ[variable] = os.pathsep.join(filter(None, places))


def server_options(folder: Path) -> dict[str, object]:
    """These win over the user's configuration files, but not over their command."""
    first_lesson = [quote(path.name) for path in lessons_in(folder)[:1]]
    key = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    return {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "ServerApp.answer_yes": True,
        "ServerApp.allow_root": hasattr(os, "geteuid") and os.geteuid() == 0,
        # Under WSL and in some packaged browsers, the usual file opens an error page.
        "ServerApp.use_redirect_file": False,
        "LabApp.default_url": "/".join(["/lab/tree", *first_lesson]),
        "LabApp.workspaces_dir": Path(jupyter_data_dir(), "cardlab", "workspaces", key),
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
