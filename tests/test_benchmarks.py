"""The benchmarks are too slow to run here, but a renamed import must not break them."""

from importlib import import_module
from pathlib import Path

import pytest

BENCHMARKS = sorted(Path(__file__).with_name("benchmarks").glob("*.py"))


@pytest.mark.parametrize("path", BENCHMARKS, ids=lambda path: path.stem)
def test_a_benchmark_can_be_imported_and_says_what_it_measures(path):
    assert import_module(f"tests.benchmarks.{path.stem}").__doc__
