"""Accounts for every file in a download: whose it is, and which of theirs to mark."""

import io
import re
import tokenize
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from cardlab._files import open_zip, text_of
from cardlab.projects.project import LITTER, Files, Project, imports_of, is_a_test
from cardlab.projects.systems import (
    Origin,
    blackboard_user,
    gradescope_authors,
    origin_of,
)

LARGEST_CLASS = 500_000_000  # Bytes, unpacked.
LARGEST = {".zip": LARGEST_CLASS, ".yml": 50_000_000}
LARGEST_OTHER = 1_000_000
MOST_FILES = 50_000
METADATA = "submission_metadata.yml"
WORK = re.compile(r"(\.(py|ipynb|zip|rar|7z|tar|gz|docx?|pdf))+(\.txt)?$", re.I)
AGAIN = re.compile(r"(?:-| ?\()(\d+|[\da-f-]{36})\)?(?=\.\w+$)")  # As in dealer-1.py.
GROUP = re.compile(
    r"((mon|tue|wed|thu|fri)(day|s|sday|nesday|rs|rsday)?|late|group|section|tutorial"
    r"|class|all|submissions)([\W_]*\d.*|[\W_]\w)?",
    re.IGNORECASE,
)
NOBODY = """answer assignment attempt backup brief code copy docs draft ex exercise
final homework hw lab latest main my new notes old project projects python pythonproject
readme report solution src submission task test tests try v version week work"""

# A folder or zip, a file's contents, or why those cannot be had.
Entry = dict[str, Any] | bytes | str


@dataclass(frozen=True)
class Upload:
    path: PurePosixPath  # Within the student's work.
    contents: bytes | str
    origin: Origin
    name: str  # Of the download's file or folder that holds it.
    likeness: int  # To an answer.

    @property
    def is_python(self) -> bool:
        return self.path.suffix.lower() == ".py" and isinstance(self.contents, bytes)

    @property
    def recency(self) -> tuple[int, ...]:
        """The latest upload comes last. Within it, the file that is least deep does."""
        again = [AGAIN.search(part) for part in (self.path.parts[0], self.path.name)]
        top, own = (int(m[1]) if m and m[1].isdigit() else 0 for m in again)
        return self.origin.attempt, self.origin.upload, top, -len(self.path.parts), own

    def excuse(self) -> str:
        """Why this is not what was marked."""
        usual = "has another name" if self.is_python else "is no Python file"
        why = self.contents if isinstance(self.contents, str) else usual
        return f"{self.path} {why}"


@dataclass
class Submission:
    student: str
    id: str
    system: str
    uploads: list[Upload] = field(default_factory=list)
    main: Upload | None = None
    files: Files = field(default_factory=dict)  # Those to run.
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # About the owner or the file.
    trouble: str = ""  # Why there is nothing to run.

    @property
    def order(self) -> list[int]:
        """A later hand-in has a greater one, if the system tells which is later."""
        return list(max((each.recency[:2] for each in self.uploads), default=()))


def find_submissions(
    path: Path, project: Project
) -> tuple[list[Submission], list[str]]:
    """One for each student, in order of name, and the files that are nobody's."""
    download = Download(project)
    download.share_out(download.read(path), "", "")
    found = download.found
    if not found:
        raise ValueError(f"there are no submissions in {path}")
    names = Counter(each.student.casefold() for each in found.values())
    ids = Counter((each.system, each.id) for each in found.values() if each.id)
    for (place, _, _), each in found.items():
        if ids[each.system, each.id] > 1 or _is_a_class(each, len(found)):
            raise ValueError(
                f"cannot tell whose {each.uploads[0].name} is: it is named as by "
                f"{each.system}, but {each.id} seems to be no one student's number. "
                "Give each student's file or folder their name alone"
            )
        if names[each.student.casefold()] > 1 and not each.id:
            each.doubts.append("another hand-in has this name")
        is_shared = names[each.student.casefold()] > 1 or each.student == "Participant"
        if is_shared and (each.id or place):
            each.student += f" ({each.id or place.rstrip('/')})"
        _choose(each, project)
    return sorted(found.values(), key=lambda s: s.student.casefold()), download.strays


def _is_a_class(each: Submission, students: int) -> bool:
    """Canvas renames a second upload, so a name that keeps recurring is not its own."""
    numbers = {(upload.origin.file, upload.origin.upload) for upload in each.uploads}
    repeats = max(Counter(file for file, _ in numbers).values(), default=0)
    if each.system != "Canvas" or repeats < 2 or students > 1:
        return False
    return (repeats > 3 or len(each.id) < 3) and min(n for _, n in numbers) > 999


class Download:
    """It is read into memory, so that nothing handed in is ever written to."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.nobody = {*NOBODY.split(), *re.split(r"[\W\d_]+", project.name.lower())}
        self.defined = _definitions(project.files[project.file])
        self.found: dict[tuple[str, str, str], Submission] = {}
        self.strays: list[str] = []
        self.size = self.count = 0

    def read(self, path: Path) -> dict[str, Entry]:
        if not path.exists():
            raise ValueError(f"there is no folder or zip at {path}")
        tree = self._read(path.resolve(), "" if path.is_dir() else ".zip")
        if self.size > LARGEST_CLASS or self.count > MOST_FILES:
            tree = f"has over {LARGEST_CLASS:,} bytes or {MOST_FILES:,} files"
        if not isinstance(tree, dict):
            raise ValueError(f"{path.name} {tree!s}")
        return tree

    def _read(self, path: Path, suffix: str) -> Entry:
        try:
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                return "is a link, and no file"
            if path.is_file() or self.count > MOST_FILES:
                return self._file(suffix, path.stat().st_size, path.read_bytes, 0)
            paths = [p for p in sorted(path.iterdir()) if not LITTER.fullmatch(p.name)]
        except OSError as error:
            return f"cannot be read ({error.strerror})"
        return {_tidy(each.name): self._read(each, each.suffix) for each in paths}

    def _file(self, suffix: str, size: int, read: Any, depth: int) -> Entry:
        largest = LARGEST.get(suffix.lower(), LARGEST_OTHER)
        self.count += 1
        if size > largest or self.size > LARGEST_CLASS or self.count > MOST_FILES:
            return f"is larger than {largest:,} bytes"
        if suffix.lower() != ".zip":
            self.size += size
            return bytes(read())
        try:
            archive, members = open_zip(read(), LARGEST_CLASS, MOST_FILES)
        except ValueError as error:
            return f"is refused: {error}"
        tree: dict[str, Any] = {}
        for path, member in sorted(members.items()):
            if any(map(LITTER.fullmatch, path.parts)) or not path.parts:
                continue
            *folders, name = map(_tidy, path.parts)
            folder = tree
            for each in folders:
                if not isinstance(folder.get(each), dict):
                    folder[each] = {}
                folder = folder[each]
            folder[name] = {} if member.is_dir() else "is damaged, or has a password"
            with suppress(Exception):  # Each kind of compression has its own errors.
                if not member.is_dir() and depth < 4:
                    read = archive.open(member).read
                    entry = self._file(path.suffix, member.file_size, read, depth + 1)
                    folder[name] = entry
        return tree

    def share_out(self, tree: dict[str, Entry], place: str, doubt: str) -> None:
        """Give each thing in a folder of students to its owner."""
        kinds = {name: self._kind(name, entry) for name, entry in tree.items()}
        authors = gradescope_authors(tree.get(METADATA))
        counts = Counter(kinds.values())
        has_groups = counts["group"] >= counts["either"] + counts["student"]
        is_lone = not place and len(tree) == counts[""] + 1
        for name, entry in tree.items():
            kind = kinds[name]
            is_group = kind == "group" or (kind == "either" and (has_groups or is_lone))
            guess = doubt
            if is_group and not GROUP.fullmatch(name):
                is_sure = kind == "group" and has_groups and not counts["student"]
                guess = doubt if is_sure else f"{name} was taken for a group"
            elif kind == "either" and not is_group and counts["group"]:
                guess = f"{name} may be a group"
            if isinstance(entry, dict) and is_group:
                self.share_out(entry, f"{place}{name}/", guess)
            elif owners := self._owners(name, tree, authors):
                for owner in owners:
                    self._give(owner, name, entry, place, guess)
            elif name not in ("index.html", METADATA):
                self.strays.append(place + name)

    def _owners(
        self, name: str, tree: dict[str, Entry], authors: dict[str, list[Origin]]
    ) -> list[Origin]:
        """Usually one. Gradescope may give several, and a stray file has none."""
        origin = self._origin(name)
        if origin and origin.system == "Blackboard":
            return [blackboard_user(origin, tree)]
        if origin:
            return authors.get(name, [origin])
        is_work = isinstance(tree[name], dict) or bool(WORK.search(name))
        if name.lower().endswith((".pdf", ".doc", ".docx")):
            is_work = not (self._names_nobody(name) or any(map(self._origin, tree)))
        return [Origin("", WORK.sub("", name))] if is_work else []

    def _kind(self, name: str, entry: Entry) -> str:
        """Whether it is a "group" of students, one "student", "either", or neither."""
        if not isinstance(entry, dict) or self._origin(name):
            return "student" if self._holds_an_answer(name, entry) else ""
        kinds = {each: self._kind(each, entry[each]) for each in entry}
        named = [n for n in entry if self._origin(n) or not self._names_nobody(n)]
        people = [each for each in named if kinds[each] in ("student", "either")]
        if len(people) < 3 and any(
            kinds[each] == "student" for each in entry if each not in named
        ):
            return "student"
        if (
            len(people) > 1
            or "group" in kinds.values()
            or any(map(self._origin, entry))
        ):
            return "group"
        could_be = [n for n in named if isinstance(entry[n], dict) or n.endswith(".py")]
        if could_be and (people or len(could_be) > 1 or GROUP.fullmatch(name)):
            return "group" if GROUP.fullmatch(name) else "either"
        return "student" if self._holds_an_answer(name, entry) else ""

    def _origin(self, name: str) -> Origin | None:
        """hw_3_1001_twice.py has the shape of Canvas's names, but "hw" is nobody."""
        origin = origin_of(name)
        if origin and origin.system == "Canvas" and self._names_nobody(origin.name):
            return None
        return origin

    def _names_nobody(self, name: str) -> bool:
        """Such as src, v2 or twice_final.py. A long number may be a student's."""
        words = re.findall(r"[^\W\d_]+|\d{3,}", WORK.sub("", name).lower())
        return bool(words) and set(words) <= self.nobody

    def _holds_an_answer(self, name: str, entry: Entry) -> bool:
        uploads = _flattened(PurePosixPath(name), entry)
        return any(self._likeness(path, contents) for path, contents in uploads)

    def _likeness(self, path: PurePosixPath, contents: bytes | str) -> int:
        """2 for the right name, 1 for code that defines what the starter does, or 0."""
        if AGAIN.sub("", path.name).lower() == self.project.file.lower():
            return 2
        if path.suffix.lower() != ".py" or isinstance(contents, str):
            return 0
        return int(len(self.defined & _definitions(contents)) > len(self.defined) / 2)

    def _give(
        self, owner: Origin, name: str, entry: Entry, place: str, doubt: str
    ) -> None:
        key = ("" if owner.id else place, owner.name, owner.id)
        work = self.found.setdefault(
            key, Submission(owner.name, owner.id, owner.system)
        )
        if not owner.system and self._names_nobody(name):
            doubt = f"the name {name} does not say whose it is"
        if owner.system == "Canvas" and re.search(r"_\d+_\d+_\d+[_.]", name):
            doubt = f"check the id, since {name} has several numbers"
        if doubt:
            work.doubts.append(doubt)
        if owner.system == "Blackboard" and not owner.file:
            return  # It is a receipt.
        is_folder = isinstance(entry, dict) and not name.lower().endswith(".zip")
        top = PurePosixPath(owner.file or ("" if is_folder else name))
        for path, contents in _flattened(top, entry):
            likeness = self._likeness(path, contents)
            work.uploads.append(Upload(path, contents, owner, name, likeness))


def _choose(work: Submission, project: Project) -> None:
    """Settle which file is the answer, and say what became of the rest."""
    answers = [each for each in work.uploads if each.likeness]
    code = [u for u in work.uploads if u.is_python and not is_a_test(u.path.name)]
    if not answers and len({each.path for each in code}) != 1:
        facts = [each.excuse() for each in work.uploads]
        work.trouble = f"there is no {project.file} to run: {listed(facts)}"
        work.trouble = work.trouble if facts else "nothing was handed in"
        return
    main = max(answers or code, key=lambda u: (u.origin.attempt, u.likeness, u.recency))
    others = [each for each in work.uploads if each is not main]
    for each in [*sorted(others, key=lambda each: each.recency), main]:
        if isinstance(each.contents, bytes) and main.path.parent in each.path.parents:
            name = each.path.relative_to(main.path.parent).as_posix()
            first_name = project.file if each is main else AGAIN.sub("", name)
            data = _runnable(each.contents) if each.is_python else each.contents
            work.files |= {name: data, first_name: data}
    work.main = main
    if isinstance(main.contents, str):
        work.trouble = main.excuse()
    elif not main.contents.strip():
        work.trouble = f"{main.path} is empty"
    if main.origin.is_late:
        work.remarks.append("late")
    is_plain = str(main.path) == project.file or main.path.stem == work.student
    if len(answers) > 1 or not is_plain:
        work.remarks.append(f"marked {main.path}")
    rest = [u for u in others if u.likeness or u.path.name not in project.files]
    if names := [str(each.path) for each in rest if each.path != main.path]:
        work.remarks.append(f"also handed in: {listed(names)}")
    helpers = imports_of(work.files.get(project.file, b""))
    doubts = (_doubt(main, each, project, helpers) for each in others)
    work.doubts += filter(None, doubts)


def _doubt(main: Upload, other: Upload, project: Project, helpers: set[str]) -> str:
    """Why the other file makes the choice of the main one uncertain, if it does."""
    if other.origin.attempt != main.origin.attempt:
        is_later = other.origin.attempt > main.origin.attempt
        return f"the last attempt has no {project.file}" if is_later else ""
    name = other.path.name.lower()
    if isinstance(other.contents, str):
        return other.excuse() if name.endswith((".zip", ".py")) else ""
    is_namesake = other.is_python and name.startswith(project.name.lower())
    is_rival = (other.likeness or is_namesake) and other.contents != main.contents
    # Canvas renames a second upload, as dealer-1.py, and numbers the two in order.
    first, second = other.origin.file, main.origin.file
    is_replaced = first != second and AGAIN.sub("", first) == AGAIN.sub("", second)
    is_replaced &= other.origin.upload < main.origin.upload
    if is_rival and not is_replaced and other.path.stem not in helpers - {project.name}:
        return "another file may be the one to mark"
    return ""


def listed(names: list[str], most: int = 12) -> str:
    names = list(dict.fromkeys(names))
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _flattened(
    path: PurePosixPath, entry: Entry
) -> Iterator[tuple[PurePosixPath, Any]]:
    if isinstance(entry, dict):
        for name, inner in entry.items():
            yield from _flattened(path / name, inner)
    else:
        yield path, entry


def _tidy(name: str) -> str:
    """A Mac stores an accent apart from its letter, and some names are not text."""
    return unicodedata.normalize("NFC", name).encode(errors="replace").decode()


def _definitions(source: bytes) -> set[bytes]:
    return set(re.findall(rb"(?m)^(?:def|class) +([^\W_]\w*)", _runnable(source)))


def _runnable(source: bytes) -> bytes:
    """Python's own reading, if it has one. Notepad may have saved it otherwise."""
    with suppress(SyntaxError, ValueError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        if "\0" not in source.decode(encoding):
            return source
    return text_of(source).encode() or source
