from hypothesis import settings
from xdist.scheduler import LoadFileScheduling

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class ByFile(LoadFileScheduling):
    """A core takes a file at a time, and one takes all that share the browser."""

    def _split_scope(self, nodeid):
        is_in_browser = nodeid.startswith("tests/browser/")
        return "browser" if is_in_browser else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByFile(config, log)
