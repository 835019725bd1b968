import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

from cardlab import _budget
from cardlab._budget import OverBudgetError, within_budget

LOOPS = {
    "empty": "while True: pass",
    "busy": "while True:\n    sum(range(3))",
    "generator": "list(x for x in iter(int, 1) if x)",
    "sleepy": "import time\nwhile True:\n    time.sleep(0.01)",
    "catches errors": """
while True:
    try:
        x = 1
    except Exception:
        pass""",
    "catches everything": """
while True:
    try:
        while True:
            x = 1
    except:
        pass""",
    "keeps what it catches": """
def inner():
    while True:
        try:
            sorted(range(1000))
        except BaseException as error:
            kept.append(error)
kept = []
while True:
    try:
        inner()
    except BaseException as error:
        kept.append(error)""",
    "catches RecursionError": """
def f():
    f()
while True:
    try:
        f()
    except RecursionError:
        pass""",
    **{
        f"recursion with except{caught}": f"""
def f():
    try:
        f()
    except{caught}:
        f()
f()"""
        for caught in (" RecursionError", " Exception", "")
    },
}


def in_a_fresh_python(script, **options):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def settings():
    return sys.gettrace(), sys.getprofile(), sys.getrecursionlimit()


@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_stopped(name):
    before = settings()
    with pytest.raises(OverBudgetError):
        within_budget(lambda: exec(LOOPS[name], {}), seconds=0.05)
    assert settings() == before


def test_a_loop_is_stopped_on_any_thread():
    def callback():
        try:
            within_budget(lambda: exec(LOOPS["empty"], {}), seconds=0.05)
        except OverBudgetError as error:
            errors.append(error)

    errors = []
    thread = threading.Thread(target=callback)
    thread.start()
    thread.join()
    assert len(errors) == 1


def test_the_outer_of_two_budgets_can_run_out():
    def many_short_calls():
        while True:
            within_budget(lambda: sum(range(100)))

    with pytest.raises(OverBudgetError):
        within_budget(many_short_calls, seconds=0.05)
    assert within_budget(lambda: time.sleep(0.05)) is None


def test_a_stop_never_lands_after_the_call_has_ended(monkeypatch):
    def slow_stop(watch, frames):
        time.sleep(0.05)  # The call ends meanwhile.
        stop(watch, frames)

    stop = _budget._Watch._stop
    monkeypatch.setattr(_budget._Watch, "_stop", slow_stop)
    before = settings()
    for _ in range(3):
        with suppress(OverBudgetError):
            within_budget(lambda: [time.sleep(0.005) for _ in range(7)], seconds=0.001)
        assert sum(time.sleep(0.01) or 1 for _ in range(8)) == 8
        assert settings() == before


def test_results_and_errors_pass_through():
    assert within_budget(lambda: within_budget(lambda: 7)) == 7
    with pytest.raises(ZeroDivisionError):
        within_budget(lambda: 1 / 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's clocks and counts")
class TestOnLinux:
    def test_one_long_pause_is_forgiven(self):
        def pause():
            time.sleep(2)
            return sum(number for number in range(500_000))

        assert within_budget(pause, seconds=0.9) == 124_999_750_000

    def test_a_list_that_doubles_is_stopped_early(self):
        peak = in_a_fresh_python("""
from cardlab._budget import OverBudgetError, within_budget
def grow(items):
    while True:
        items += items
try:
    within_budget(lambda: grow([0]), seconds=3)
except OverBudgetError:
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
""")
        assert int(peak) < 600_000  # Kilobytes.


def test_an_import_is_never_broken_off(tmp_path):
    slow = "import time\nfor _ in range(100):\n    time.sleep(0.02)\nwhole = True"
    (tmp_path / "slow.py").write_text(slow)
    script = """
from cardlab._budget import within_budget
print(within_budget(lambda: __import__("slow").whole, seconds=0.5))
"""
    script = f"import sys; sys.path.append({str(tmp_path)!r}){script}"
    assert in_a_fresh_python(script) == "True\n"


def test_a_stop_that_lands_in_a_clean_up_prints_nothing(monkeypatch):
    script = """
def items():
    try:
        yield
    finally:
        closed = True
def loop():
    for _ in items():
        while True:
            pass
loop()"""
    reports = []
    monkeypatch.setattr(sys, "unraisablehook", reports.append)
    with pytest.raises(OverBudgetError):
        within_budget(lambda: exec(script, {}), seconds=0.05)
    assert reports == []
    assert sys.unraisablehook == reports.append
