"""Accounts for every file in a download: whose it is, and which of theirs to mark."""

import io
import re
import tokenize
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from cardlab._files import open_zip
from cardlab.projects.project import LITTER, Files, Project, is_a_test
from cardlab.projects.systems import Origin, as_text, origin_of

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
NOBODY = """answer assignment attempt backup code copy draft ex exercise final homework
hw lab latest main my new old project projects python pythonproject solution src
submission task test tests try v version week work"""

# A folder or zip, a file's contents, or why those cannot be had.
Entry = dict[str, Any] | bytes | str


@dataclass(frozen=True)
class Upload:
    path: PurePosixPath  # Within the student's work.
    contents: bytes | str
    origin: Origin
    name: str  # Of the download's file or folder that holds it.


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
        download.choose(each)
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
        authors = _gradescope_authors(tree.get(METADATA))
        counts = Counter(kinds.values())
        has_groups = counts["group"] >= counts["either"] + counts["student"]
        is_lone = not place and len(tree) == counts[""] + 1
        for name in sorted(tree, key=_is_a_document):  # It follows its owner's code.
            entry, kind = tree[name], kinds[name]
            is_group = kind == "group" or (kind == "either" and (has_groups or is_lone))
            guess = doubt
            if is_group and not GROUP.fullmatch(name):
                is_sure = kind == "group" and has_groups and not counts["student"]
                guess = doubt if is_sure else f"{name} was taken for a group"
            elif kind == "either" and not is_group and counts["group"]:
                guess = f"{name} may be a group"
            if isinstance(entry, dict) and is_group:
                self.share_out(entry, f"{place}{name}/", guess)
            elif name not in ("index.html", METADATA):
                for origin in authors.get(name) or [self._owner(name, tree)]:
                    self._give(origin, name, entry, place, guess)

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
        if not _is_code(path, contents) or isinstance(contents, str):
            return 0
        return int(len(self.defined & _definitions(contents)) > len(self.defined) / 2)

    def _owner(self, name: str, tree: dict[str, Entry]) -> Origin:
        origin = self._origin(name)
        if origin and origin.system == "Blackboard":
            user = _blackboard_user(origin.name, tree)
            return replace(origin, name=user, id=user)
        return origin or Origin("", WORK.sub("", name))

    def _give(
        self, owner: Origin, name: str, entry: Entry, place: str, doubt: str
    ) -> None:
        is_folder = isinstance(entry, dict) and not name.lower().endswith(".zip")
        is_work = is_folder or (WORK.search(name) and not _is_a_document(name))
        key = ("" if owner.id else place, owner.name, owner.id)
        if not (owner.system or is_work or key in self.found):
            self.strays.append(place + name)
            return
        work = self.found.setdefault(
            key, Submission(owner.name, owner.id, owner.system)
        )
        if not owner.system and self._names_nobody(name):
            doubt = f"the name {name} does not say whose it is"
        if owner.system == "Canvas" and re.search(r"_\d+_\d+_\d+[_.]", name):
            doubt = f"check the id, since {name} has several numbers"
        work.doubts += [doubt] if doubt and doubt not in work.doubts else []
        if owner.system != "Blackboard" or owner.file:  # Else it is a receipt.
            top = PurePosixPath(owner.file or ("" if is_folder else name))
            files = _flattened(top, entry)
            work.uploads += [Upload(path, data, owner, name) for path, data in files]

    def choose(self, work: Submission) -> None:
        """Settle which file is the answer, and say what became of the rest."""
        code = [each for each in work.uploads if _is_code(each.path, each.contents)]
        answers = [u for u in work.uploads if self._likeness(u.path, u.contents)]
        if not answers and len({each.path for each in code}) != 1:
            work.trouble = _what_came_instead(work.uploads, self.project.file)
            return
        main = work.main = max(answers or code, key=self._rank)
        others = [each for each in work.uploads if each is not main]
        if isinstance(main.contents, str) or not main.contents.strip():
            work.trouble = f"{main.path} {_why_not(main, 'is empty')}"
        for each in [*sorted(others, key=_recency), main]:
            if isinstance(each.contents, bytes) and each.path.is_relative_to(
                main.path.parent
            ):
                name = each.path.relative_to(main.path.parent).as_posix()
                data = (
                    _runnable(each.contents)
                    if _is_code(each.path, b"")
                    else each.contents
                )
                first_name = self.project.file if each is main else AGAIN.sub("", name)
                work.files |= {name: data, first_name: data}
        if main.origin.is_late:
            work.remarks.append("late")
        is_plain = main.path.name == self.project.file or main.path.stem == work.student
        if len(answers) > 1 or not is_plain or main.path.parent.name:
            work.remarks.append(f"marked {main.path}")
        names = [
            f"{each.path} {_why_not(each, '')}".strip()
            for each in others
            if each.path != main.path and each.path.name not in self.project.files
        ]
        names += [str(u.path) for u in answers if u.path != main.path]
        if names:
            work.remarks.append(f"also handed in: {listed(names)}")
        work.doubts += self._doubts(main, others)

    def _rank(self, each: Upload) -> tuple[object, ...]:
        likeness = self._likeness(each.path, each.contents)
        return each.origin.attempt, likeness, _recency(each)

    def _doubts(self, main: Upload, others: list[Upload]) -> Iterator[str]:
        for each in others:
            name = each.path.name.lower()
            is_rival = self._likeness(each.path, each.contents) or (
                name.startswith(self.project.name.lower()) and name.endswith(".py")
            )
            is_earlier = _recency(each)[:2] < _recency(main)[:2]
            if each.origin.attempt > main.origin.attempt:
                yield f"the last attempt has no {self.project.file}"
            elif is_rival and not is_earlier and each.contents != main.contents:
                yield "another file may be the one to mark"
            elif isinstance(each.contents, str) and name.endswith((".zip", ".py")):
                yield f"{each.path} could not be read"
            elif (
                each.origin.upload
                and each.origin.file == main.origin.file
                and is_earlier
            ):
                yield "two uploads have one name: the later is marked"


def listed(names: list[str], most: int = 12) -> str:
    names = list(dict.fromkeys(names))
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _recency(each: Upload) -> tuple[int, ...]:
    """The latest upload comes last. Within it, the file that is least deep does."""
    again = [AGAIN.search(part) for part in (each.path.parts[0], each.path.name)]
    top, own = (int(m[1]) if m and m[1].isdigit() else 0 for m in again)
    return each.origin.attempt, each.origin.upload, top, -len(each.path.parts), own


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


def _is_a_document(name: str) -> bool:
    return name.lower().endswith((".pdf", ".doc", ".docx"))


def _is_code(path: PurePosixPath, contents: bytes | str) -> bool:
    is_python = path.suffix.lower() == ".py" and not is_a_test(path.name)
    return is_python and isinstance(contents, bytes)


def _definitions(source: bytes) -> set[bytes]:
    return set(re.findall(rb"(?m)^(?:def|class) +([^\W_]\w*)", _runnable(source)))


def _runnable(source: bytes) -> bytes:
    """Python's own reading, if it has one. Notepad may have saved it otherwise."""
    with suppress(SyntaxError, ValueError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        if "\0" not in source.decode(encoding):
            return source
    with suppress(ValueError):
        return as_text(source).encode()
    return source


def _why_not(each: Upload, otherwise: str) -> str:
    return each.contents if isinstance(each.contents, str) else otherwise


def _what_came_instead(uploads: list[Upload], file: str) -> str:
    facts = []
    for each in uploads:
        is_code = each.path.suffix.lower() == ".py"
        usual = "has another name" if is_code else "is no Python file"
        facts.append(f"{each.path} {_why_not(each, usual)}")
    if not facts:
        return "nothing was handed in"
    return f"there is no {file} to run: {listed(facts)}"


def _blackboard_user(task_and_user: str, tree: dict[str, Entry]) -> str:
    """Either may hold "_". The receipt tells, or else what all the names share."""
    origins = {name: origin_of(name) for name in tree}
    stems = {n: o.name for n, o in origins.items() if o and o.system == "Blackboard"}
    for name, stem in stems.items():
        receipt = tree[name]
        if stem == task_and_user and isinstance(receipt, bytes):
            user = re.search(r"Name: .*\((.+)\)", receipt.decode(errors="replace"))
            if user and stem.endswith(f"_{user[1]}"):
                return user[1]
    task = commonprefix([*stems.values()]).rpartition("_")[0]  # noqa: RUF071
    return task_and_user.removeprefix(f"{task}_")


def _gradescope_authors(metadata: Entry | None) -> dict[str, list[Origin]]:
    """By folder. Without these, a row has the name and number of its folder."""
    authors: dict[str, list[Origin]] = {}
    with suppress(yaml.YAMLError, LookupError, TypeError, AttributeError):
        text = metadata if isinstance(metadata, bytes) else "{}"
        for folder, facts in yaml.load(text, yaml.BaseLoader).items():
            for each in facts[":submitters"]:
                id = each.get(":sid") or each.get(":email", "")
                authors.setdefault(folder, []).append(
                    Origin("Gradescope", each[":name"], id)
                )
    return authors
