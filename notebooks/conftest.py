"""Lets `pytest --nbval` check the lessons in this folder, with no other set-up."""

from importlib.resources import files

# Each project is tested from its own folder, and `check` loads the exercises.
collect_ignore = ["projects", "exercises"]
collect_ignore_glob = ["*before-updates", "*.fresh*"]  # Spare copies.


def pytest_configure(config):
    options = config.option
    if not hasattr(options, "nbval"):
        return
    if not options.nbval_sanitize_with:
        options.nbval_sanitize_with = str(files("cardlab") / "nbval.cfg")
    if not options.nbval_kernel_name:
        options.nbval_current_env = True
