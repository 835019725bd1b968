import codecs
import csv
import io
import shutil
import zipfile

import psutil
import pytest

from cardlab.projects.project import find_project
from cardlab.projects.submissions import find_submissions
from tests.cli.commands import assert_refused, cardlab
from tests.projects.answers import answer, starter, with_fault

MODEL = answer("dealer")
LOOPS = with_fault("dealer", "left = Stack(26)", "while True: print('again')")
LEAVES_A_CHILD = f"""{MODEL}
import subprocess
command = [sys.executable, "-c", "import time; time.sleep(600)", "left-by-a-student"]
if __name__ != "__main__":
    subprocess.Popen(command, start_new_session=True)
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


CLASS = {
    "ann_3143_207797_dealer.py": starter("dealer"),
    "ann_3143_207801_dealer-1.py": MODEL,
    "bo_LATE_3144_207798_Dealer.PY": "\ufeff" + MODEL.replace("\n", "\r\n"),
    "bo_3145_207799_dealer.py": with_fault("dealer", "frozen=True", ""),
    "Zoë Ørsted_657717_assignsubmission_file/dealer.py": LOOPS,
    "李 明_657718_assignsubmission_file_/work.zip": zipped(
        {
            "work/dealer.py": LEAVES_A_CHILD,
            "work/conftest.py": "raise SystemExit",
            "work/test_dealer.py": "def test_nothing(): pass",
            "__MACOSX/work/._dealer.py": "litter",
        }
    ),
    "Participant_657719_assignsubmission_file_dealer.docx": "PK",
    "=1+1.py": "def broken(:\n",
    "asks/dealer.py": f"{MODEL}\nsize = input()\n",
    "exits/dealer.py": f"{MODEL}\nsys.exit(0)\n",
    "crashes/dealer.py": with_fault(
        "dealer", "print(*self._cards())", "__import__('os')._exit(0)"
    ),
    "copies/dealer.py": "from cardlab.dealer import *\n",
    "escapes/work.zip": zipped({"../dealer.py": MODEL}),
    "empty/": "",
    "__MACOSX/._ann_3143_207797_dealer.py": "litter",
}
# Worked by hand. Card's 20 marks are four tests. An endless shuffle costs its own 25,
# and the command's 15. A crash in the first test of Hand costs that part's 20.
EXPECTED = {
    "'=1+1": ("0", "SyntaxError"),
    "ann": ("150", "marked dealer-1.py"),
    "asks": ("0", "input() was called"),
    "bo (3144)": ("150", "late"),
    "bo (3145)": ("145", ""),
    "copies": ("0", "imports cardlab"),
    "crashes": ("130", "in: Hand"),
    "empty": ("0", "nothing was handed in"),
    "escapes": ("0", "outside its folder"),
    "exits": ("0", "sys.exit() was called"),
    "Participant (657719)": ("0", "dealer.docx is no Python file"),
    "Zoë Ørsted": ("110", "in: Shuffle, Command"),
    "李 明": ("150", ""),
}


def rows_of(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_zip_of_mixed_submissions_gives_the_right_spreadsheet(tmp_path):
    handed_in, out = tmp_path / "class.zip", tmp_path / "out"
    handed_in.write_bytes(zipped(CLASS))
    before = handed_in.read_bytes()
    result = cardlab("mark", "dealer", handed_in, "--out", out)
    assert result.returncode == 0, result.stderr

    rows = rows_of(out)
    assert list(rows) == list(EXPECTED)
    for student, (total, remark) in EXPECTED.items():
        assert (rows[student]["total"], rows[student]["out_of"]) == (total, "150"), (
            student
        )
        assert remark in rows[student]["remark"]
    assert (rows["bo (3145)"]["Card"], rows["bo (3145)"]["Stack"]) == ("15", "40")
    assert (out / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert len(list((out / "feedback").iterdir())) == len(EXPECTED)
    letter = (out / "feedback" / "bo (3145).txt").read_text(encoding="utf-8-sig")
    assert "After card.rank = 'A', the card should be '7S', but is 'AS'" in letter
    for words in ["median 0, highest 150", "Most often failed", "need a look"]:
        assert words in result.stdout
    assert "13/13" in result.stderr
    assert handed_in.read_bytes() == before
    commands = [each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"])]
    assert not [command for command in commands if "left-by-a-student" in command]


@pytest.fixture
def one_student(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "ann.py").write_text(MODEL)
    return tmp_path / "in"


def test_a_lecturers_own_project_and_an_edited_spreadsheet(tmp_path, one_student):
    project, out = tmp_path / "mine", tmp_path / "out"
    shutil.copytree(find_project("dealer").folder, project)
    hidden = "import dealer\n\ndef test_len():\n    assert len(dealer.Deck()) == 52\n"
    (project / "test_hidden.py").write_text(hidden)
    command = ["mark", project, one_student, "--out", out]
    assert_refused(cardlab(*command), "test_len carries no marks")

    part = "class TestLength:\n    marks = 10\n    def test_len(self):\n    "
    (project / "test_hidden.py").write_text(hidden.replace("def test_len():\n", part))
    assert cardlab("mark", "dealer", one_student, "--out", out).returncode == 0
    assert cardlab(*command).returncode == 0
    row = rows_of(out)["ann"]
    assert (row["total"], row["out_of"], row["Length"]) == ("150", "160", "0")
    assert [path.name for path in one_student.iterdir()] == ["ann.py"]

    edited = (out / "marks.csv").read_bytes().replace(b"150", b"155")
    (out / "marks.csv").write_bytes(edited)
    assert_refused(cardlab(*command), "marks.csv", "edited")
    assert (out / "marks.csv").read_bytes() == edited


@pytest.mark.parametrize(
    "name", ["../ann.py", "/tmp/ann.py", "C:\\ann.py", "a\\..\\..\\b.py"]
)
def test_a_zip_that_escapes_is_refused(tmp_path, name):
    (tmp_path / "class.zip").write_bytes(zipped({"bo.py": MODEL, name: MODEL}))
    result = cardlab(
        "mark", "dealer", tmp_path / "class.zip", "--out", tmp_path / "out"
    )
    assert_refused(result, "outside its folder")
    assert not (tmp_path / "out").exists()


def test_a_zip_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cardlab.projects.archives.LARGEST_CLASS", 9_999)
    (tmp_path / "class.zip").write_bytes(zipped({"ann.py": " " * 10_000}))
    with pytest.raises(ValueError, match="over 9,999 bytes"):
        find_submissions(tmp_path / "class.zip", "dealer")


def test_other_refusals(tmp_path, one_student):
    out = ["--out", tmp_path / "out"]
    assert_refused(
        cardlab("mark", "deeler", one_student, *out), "Did you mean 'dealer'"
    )
    assert_refused(cardlab("mark", tmp_path, one_student, *out), "is no project")
    assert_refused(
        cardlab("mark", "dealer", tmp_path / "none", *out), "no folder or zip"
    )
    inside = ["--out", one_student / "marks"]
    assert_refused(cardlab("mark", "dealer", one_student, *inside), "among the")


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["all/ann/dealer.py", "all/bo/src/dealer.py"], ["ann", "bo"]),
        (["ann/dealer.py", "ann/card.py"], ["ann"]),
        (["all/ann.py", "all/bo.py"], ["ann", "bo"]),
        (["ann_1_2_my_dealer.py", "ann_1_3_notes.pdf"], ["ann"]),
        (["o_neil_7_8_dealer (2).py"], ["o_neil"]),
        (
            [
                "A_1_assignsubmission_file_dealer.py",
                "A_1_assignsubmission_onlinetext/a.html",
            ],
            ["A"],
        ),
    ],
)
def test_whose_file_is_whose(tmp_path, names, students):
    notepad = "café = 1".encode("utf-16")
    (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names, notepad)))
    found = find_submissions(tmp_path / "class.zip", "dealer")
    assert [each.student for each in found] == students
    assert {each.files["dealer.py"].decode() for each in found} == {"café = 1"}


@pytest.mark.parametrize(
    ("files", "is_in_doubt"),
    [
        (
            {
                "ann_1_11_dealer.zip": zipped({"dealer.py": "old"}),
                "ann_1_12_dealer-1.zip": zipped({"work/dealer.py": "new"}),
            },
            True,
        ),
        ({"ann/dealer.py": "new", "ann/old/dealer-1.py": "old"}, True),
        ({"ann/dealer.py": "old", "ann/dealer (1).py": "new"}, False),
    ],
)
def test_the_latest_upload_is_marked(tmp_path, files, is_in_doubt):
    (tmp_path / "class.zip").write_bytes(zipped(files))
    [ann] = find_submissions(tmp_path / "class.zip", "dealer")
    assert (ann.files, bool(ann.doubt)) == ({"dealer.py": b"new"}, is_in_doubt)


def test_a_helper_that_was_sent_again_keeps_its_name(tmp_path):
    files = {"ann_1_1_cards.py": "old", "ann_1_2_cards-1.py": "new"}
    (tmp_path / "class.zip").write_bytes(zipped(files | {"ann_1_3_dealer-1.py": "x"}))
    [ann] = find_submissions(tmp_path / "class.zip", "dealer")
    assert ann.files == {"cards.py": b"new", "dealer.py": b"x"}


def test_odd_hand_ins_are_marked_or_pointed_out(run, tmp_path):
    wrap = "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')"
    files = {
        "empty.py": "\n",
        "idle.py": "print('hello')",
        "Tuesday/ann/dealer.py": MODEL,
        "Tuesday/bo/dealer.py": MODEL,
        "windows.py": f"import io, sys\n{wrap}\n{MODEL}",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    said = run("mark", "dealer", "class.zip", "--out", "out").stdout
    assert said.partition("need a look:\n")[2].splitlines()[:-1] == [
        "  empty: empty.py is empty",
        "  idle: no test passes",
        "  Tuesday: 2 folders or zips have a dealer.py; marked ann/dealer.py",
    ]
    assert rows_of(tmp_path / "out")["windows"]["total"] == "150"
