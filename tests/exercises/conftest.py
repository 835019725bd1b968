import time

import pytest

from cardlab import _budget


@pytest.fixture
def hurried(monkeypatch):
    """Budgets run out 20 times sooner, for a test with an endless loop."""
    monkeypatch.setattr(_budget, "work_clock", lambda: 20 * time.thread_time())
