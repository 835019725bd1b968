"""Finds each student's work among the files that Canvas, Moodle or a person gives."""

import codecs
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from cardlab.projects.archives import LARGEST_STUDENT, Tree, read_tree, read_zip

MOODLE = re.compile(
    r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
)
CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
AGAIN = r"(?:[-_ ]?\(?(\d+)\)?)?"  # A later upload: dealer-1.py or dealer (1).py.
UPLOAD = re.compile(r"(?P<stem>.+?)(?:-| ?\()(?P<number>\d+)\)?\.(?:py|zip)", re.I)


@dataclass
class Submission:
    student: str
    id: str = ""
    handed_in: Tree = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # Those to run.
    remarks: list[str] = field(default_factory=list)
    doubt: str = ""  # Why the wrong file may have been chosen.
    trouble: str = ""  # Why there is nothing to run.


def find_submissions(path: Path, module: str) -> list[Submission]:
    """One for each student, in order of name. No two have the same `student`."""
    found: dict[tuple[str, str], Submission] = {}
    for place, contents in sorted(_unwrapped(read_tree(path), module).items()):
        name, number, inner, is_late = _owner(place)
        submission = found.setdefault((name, number), Submission(name, number))
        if place.name != ".folder":
            submission.handed_in[inner] = contents
        if is_late and not submission.remarks:
            submission.remarks.append("late")
    if not found:
        raise ValueError(f"there are no submissions in {path}")
    namesakes = Counter(name.casefold() for name, _ in found)
    for submission in found.values():
        is_shared = namesakes[submission.student.casefold()] > 1
        if submission.id and (is_shared or submission.student == "Participant"):
            submission.student += f" ({submission.id})"
        _choose_files(submission, module)
    return sorted(found.values(), key=lambda each: each.student.casefold())


def _unwrapped(tree: Tree, module: str) -> Tree:
    """Zipping a folder of submissions puts that folder round them."""
    tops = {path.parts[0] for path in tree}
    if len(tops) != 1 or any(len(path.parts) == 1 for path in tree):
        return tree
    [top] = tops
    inner = {path.relative_to(top): contents for path, contents in tree.items()}
    inner.pop(PurePosixPath(".folder"), None)
    is_one_student = any(_upload_number(str(path), module) >= 0 for path in inner)
    if is_one_student or not inner or MOODLE.fullmatch(top):
        return tree
    return _unwrapped(inner, module)


def _owner(path: PurePosixPath) -> tuple[str, str, PurePosixPath, bool]:
    """The student's name and number, the file's own path, and whether it was late."""
    top = unicodedata.normalize("NFC", path.parts[0])
    below = path.parts[1:]
    match = MOODLE.fullmatch(top) or CANVAS.fullmatch(top)
    if match:
        inner = PurePosixPath(match["file"] or "", *below)
        is_late = bool(match.groupdict().get("late"))
        return match["name"], match["id"], inner if inner.name else path, is_late
    if below:
        return top, "", PurePosixPath(*below), False
    return PurePosixPath(top).stem, "", path, False


def _choose_files(submission: Submission, module: str) -> None:
    tree = _unzipped(submission.handed_in)
    sources = {path: data for path, data in tree.items() if isinstance(data, bytes)}
    named = [path for path in sources if _upload_number(path.name, module) >= 0]
    others = [path for path in sources if not path.name.lower().startswith("test")]
    if not named and len(others) != 1:
        submission.trouble = _what_came_instead(tree, module)
        return
    main = max(named or others, key=lambda path: _recency(path, module))
    if len(named) > 1 or not (named or main.stem == submission.student):
        submission.remarks.append(f"marked {main}")
    folders = {path.parent for path in named}
    if len(folders) > 1:
        submission.doubt = f"{len(folders)} folders or zips have a {module}.py"
    if not sources[main].strip():
        submission.trouble = f"{main.name} is empty"
    beside = {path for path in sources if path.parent == main.parent}
    for path in sorted(beside - {main, *named}, key=lambda p: (_upload(p.name), p)):
        stem, _ = _upload(path.name)
        submission.files[stem + path.suffix] = _as_utf8(sources[path])
    submission.files[f"{module}.py"] = _as_utf8(sources[main])


def _unzipped(handed_in: Tree) -> Tree:
    tree: Tree = {}
    for path, contents in handed_in.items():
        if path.suffix.lower() != ".zip" or isinstance(contents, str):
            tree[path] = contents
            continue
        try:
            members = read_zip(contents, LARGEST_STUDENT)
        except ValueError as error:
            tree[path] = f"is refused: {error}"
            continue
        for inner, data in members.items():
            if inner.suffix.lower() == ".zip":
                data = "is a zip inside a zip"
            if inner.name != ".folder":
                tree[path / inner] = data
    return tree


def _upload_number(name: str, module: str) -> int:
    """0 for dealer.py, 1 for dealer-1.py and so on, or -1 for any other name."""
    match = re.fullmatch(rf"{re.escape(module)}{AGAIN}\.py", name, re.IGNORECASE)
    return int(match[1] or 0) if match else -1


def _upload(name: str) -> tuple[str, int]:
    """The stem that a file first had, and its number: ("cards", 1) for cards-1.py."""
    match = UPLOAD.fullmatch(name)
    if match:
        return match["stem"], int(match["number"])
    return PurePosixPath(name).stem, 0


def _recency(path: PurePosixPath, module: str) -> tuple[int, int, int]:
    """The latest upload comes last. Within it, the file that is least deep does."""
    _, upload = _upload(path.parts[0])
    return upload, -len(path.parts), _upload_number(path.name, module)


def _what_came_instead(tree: Tree, module: str) -> str:
    if not tree:
        return "nothing was handed in"
    facts = [
        f"{path.name} {contents if isinstance(contents, str) else 'has another name'}"
        for path, contents in tree.items()
    ]
    return f"there is no {module}.py to run: {'; '.join(facts[:3])}"


def _as_utf8(data: bytes) -> bytes:
    """Python reads UTF-8, with or without a mark. Notepad may have saved otherwise."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace").encode()
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if b"coding" not in data[:200]:
            return data.decode("cp1252", errors="replace").encode()
    return data
