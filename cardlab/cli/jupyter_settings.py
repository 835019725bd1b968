"""Jupyter's settings for one run of `cardlab lab`. The user's own are left alone."""

import os
import sys
from pathlib import Path

from cardlab.cli.course import shipped_lessons

# jupyterlab-deck's own keys never reach it in JupyterLab 4. A clicker sends the page keys.
PRESENTING = "body[data-jp-deck-mode='presenting']"
NOT_TYPING = " .jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite)"
# A key finds the focus on a cell, on its way from one cell to another, or nowhere.
FOCUSES = [f"{NOT_TYPING} :focus", f"{NOT_TYPING} .jp-Cell", ":not(:focus-within)"]
SLIDE_KEYS = [
    {"command": f"deck:{way}", "keys": [key], "selector": PRESENTING + focus}
    for way, keys in [
        ("forward", ["ArrowRight", "PageDown"]),
        ("back", ["ArrowLeft", "PageUp"]),
    ]
    for key in keys
    for focus in FOCUSES
]
RUN_KEY = {  # A change of slide drops the focus, and Shift+Enter with it.
    "command": "notebook:run-cell-and-select-next",
    "keys": ["Shift Enter"],
    "selector": f"{PRESENTING}:not(:focus-within)",
}


def settings(folder: Path) -> dict[str, object]:
    """The contents of each settings file, by its name."""
    return {
        # Whatever other kernels there are, the lessons get the Python that has cardlab.
        "kernels/python3/kernel.json": {
            "argv": [
                sys.executable,
                "-m",
                "ipykernel_launcher",
                "-f",
                "{connection_file}",
            ],
            "display_name": "Python 3 (cardlab)",
            "language": "python",
            "metadata": {"debugger": True},
        },
        "jupyter_server_config.json": {
            "ServerApp": {
                "ip": "127.0.0.1",
                "root_dir": str(folder),
                "answer_yes": True,
                "allow_root": hasattr(os, "geteuid") and os.geteuid() == 0,
            },
            "LabApp": {
                "default_url": f"/lab/tree/{shipped_lessons()[0].name}",
                "news_url": None,
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
                "extension_manager": "readonly",
            },
        },
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
            # Slides need every cell drawn, and no blank page to scroll into.
            "@jupyterlab/notebook-extension:tracker": {
                "scrollPastEnd": False,
                "windowingMode": "none",
            },
            "@jupyterlab/shortcuts-extension:shortcuts": {
                "shortcuts": [*SLIDE_KEYS, RUN_KEY]
            },
            "@jupyterlab/docmanager-extension:plugin": {
                "defaultViewers": {"markdown": "Markdown Preview"}
            },
        },
    }
