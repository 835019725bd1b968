"""The students' version of an edition, and the zip in which it is posted."""

import io
import re
import tempfile
import zipfile
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path, PurePosixPath

from cardlab._course import shipped_folder
from cardlab._files import open_zip, replace_all, text_of, writing_to
from cardlab.course import folders, notebooks
from cardlab.course.answer_key import AnswerKey, Script, read_script

MOST_FILES = 2_000
LARGEST = 200_000_000  # Bytes, unpacked.
ZIP_STAMP = re.compile(rb"cardlab export at ([!-~]+), (with|without) solutions\Z")
UNUSED = "no lesson or project links to it, imports it or names it"


@dataclass
class Version:
    """What students get, and what they do not."""

    source: Path | None  # None for the course that came with cardlab.
    solutions: bool
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # Each with its reason.
    helps: dict[str, tuple[str, str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    cell_ids: dict[str, list[str]] = field(default_factory=dict)  # Before any were cut.
    posted: str = ""  # When its zip was made, in a form that sorts.

    def remarks(self) -> list[str]:
        """Lines that tell a person what was left out, and why."""
        lines = []
        for reason in dict.fromkeys(self.left_out.values()):
            lines.append(f"Left out ({reason}):")
            lines += [
                f"  {n}" for n, why in sorted(self.left_out.items()) if why == reason
            ]
        return lines + self.warnings


def students_version(source: Path | None, solutions: bool | None = None) -> Version:
    """What may leave an edition, which is a folder or a zip. None is our own course.

    With `solutions`, the files that leave are whole. By default only those are that
    were published so: our own course, and a zip that was exported with solutions.
    """
    if source is None:
        return _from_folder(shipped_folder(), Version(None, solutions is not False))
    if source.is_dir():
        return _from_folder(source, Version(source, bool(solutions)))
    if not source.is_file():
        raise ValueError(f"the edition {source} is no folder or zip")
    with tempfile.TemporaryDirectory(prefix="cardlab-") as place:
        top, comment = _unpack(source, Path(place))
        stamp = ZIP_STAMP.fullmatch(comment)
        if solutions is None:
            solutions = bool(stamp and stamp[2] == b"with")
        posted = stamp[1].decode() if stamp else ""
        return _from_folder(top, Version(source, solutions, posted=posted))


def _from_folder(top: Path, version: Version) -> Version:
    if not folders.lessons_in(top):
        raise ValueError(
            f"{version.source} is no edition, since it has no notebook to hand out"
        )
    names, version.left_out = folders.survey(top)
    # `check` takes our exercises from the installed package.
    ours = {n for n in folders.survey(shipped_folder())[0] if n[:10] != "exercises/"}
    first = folders.always_given(names) | (names & ours)
    files = version.files

    def texts(name: str) -> list[str]:
        if name not in files:
            files[name] = _read(top / name, files)
        return _texts(name, files[name])

    folders.in_use(first, names, texts)
    _take_out_solutions(top, version)
    # Again, since some files may have been used by solutions alone.
    kept = set(files) if version.solutions else folders.in_use(first, set(files), texts)
    for name in sorted(kept):
        if name.endswith(".html") and folders.PRINTED.search(text_of(files[name])):
            kept.remove(name)
    if version.source is not None:
        version.left_out |= dict.fromkeys(_briefly(names - kept, kept), UNUSED)
    version.files = {name: files[name] for name in sorted(kept)}
    nbval_setup = (shipped_folder() / "conftest.py").read_bytes()
    version.files.setdefault("conftest.py", nbval_setup)
    return version


def _read(path: Path, so_far: dict[str, bytes]) -> bytes:
    try:
        size = path.stat().st_size + sum(map(len, so_far.values()))
        if len(so_far) >= MOST_FILES or size > LARGEST:
            raise ValueError(
                f"with {path}, there is too much to hand out: "
                f"the most is {MOST_FILES:,} files and {LARGEST:,} bytes"
            )
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None


def _texts(name: str, data: bytes) -> list[str]:
    if name.endswith(".ipynb"):
        return [cell.source for cell in notebooks.read_notebook(name, data).cells]
    return [text_of(data)] if name.endswith((".py", ".md")) else []


def _take_out_solutions(top: Path, version: Version) -> None:
    """Note the edition's own exercises and, unless they are wanted, cut solutions."""
    files = dict(version.files)
    private = list(version.left_out)
    books = {}
    reasons = {}
    for name, data in files.items():
        if name.endswith(".ipynb"):
            books[name] = notebooks.read_notebook(name, data)
            version.cell_ids[name] = [cell.id for cell in books[name].cells]
        if version.solutions:
            continue
        if name in books:
            reasons[name] = notebooks.blank_and_fold(name, books[name])
            reasons[name] |= notebooks.clear_if_drawn_from(private, books[name])
        for text in _texts(name, data) if name not in books else []:
            stub = notebooks.CODE_STUB if name.endswith(".py") else notebooks.TEXT_STUB
            if (blanked := notebooks.without_blocks(name, text, stub)) != text:
                files[name] = blanked.encode()
                version.left_out[f"part of {name}"] = notebooks.BLOCKS

    @cache
    def script(name: str) -> Script | None:
        if name in books:
            cells = books[name].cells
            return read_script(
                name, [c.source * (c.cell_type == "code") for c in cells]
            )
        if name.endswith(".py") and (top / name).is_file():
            data = files[name] if name in files else _read(top / name, {})
            return read_script(name, [text_of(data)], is_withheld=name not in files)
        return None

    key = AnswerKey(script)
    scripts = list(filter(None, map(script, files)))
    for each in scripts:
        key.study(each)
    version.helps = key.helps
    if version.solutions:
        return
    for each in sorted(scripts, key=lambda each: each.name not in books):
        name = each.name
        if name in books:
            modules, cuts = notebooks.cut_notebook(books[name], each, key)
            files |= modules
            if books[name] != notebooks.read_notebook(name, files[name]):
                files[name] = notebooks.saved(books[name])
            version.left_out |= _cells(name, reasons[name] | cuts)
        elif each.private:
            files[name] = notebooks.cut_module(each, key, scripts)
            version.left_out[f"part of {name}"] = notebooks.SOLVES
    version.files |= files
    version.warnings += dict.fromkeys(key.warnings)


def _cells(name: str, reasons: dict[int, str]) -> dict[str, str]:
    named = {}
    for reason in dict.fromkeys(reasons.values()):
        numbers = [n + 1 for n in sorted(reasons) if reasons[n] == reason]
        named[f"{name}, {notebooks.numbered(numbers)}"] = reason
    return named


def _briefly(names: set[str], kept: set[str]) -> set[str]:
    """These files, but with a folder for all of its own if none of them is kept."""
    open_folders = {folder for name in kept for folder in PurePosixPath(name).parents}
    brief = set()
    for name in names:
        closed = [f"{p}/" for p in PurePosixPath(name).parents if p not in open_folders]
        brief.add(closed[-1] if closed else name)
    return brief


def _unpack(source: Path, place: Path) -> tuple[Path, bytes]:
    """The edition's folder, and the zip's comment."""
    try:
        archive, members = open_zip(_read(source, {}), LARGEST, MOST_FILES)
        for path, member in members.items():
            if not member.is_dir():
                (place / path).parent.mkdir(parents=True, exist_ok=True)
                (place / path).write_bytes(archive.read(member))
    except Exception as error:  # A damaged zip raises many kinds.
        raise ValueError(f"{source.name} is refused: {error}") from None
    inside = [p for p in place.iterdir() if not folders.LITTER.fullmatch(p.name)]
    is_wrapped = len(inside) == 1 and inside[0].is_dir()  # As a file manager zips.
    return inside[0] if is_wrapped else place, archive.comment


def write_zip(path: Path, version: Version) -> list[str]:
    """Write a file to post. It replaces only a zip that cardlab wrote."""
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    kind = "with" if version.solutions else "without"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = f"cardlab export at {now}, {kind} solutions".encode()
        for name, contents in version.files.items():
            archive.writestr(name, contents)
    with writing_to(path.parent):
        # A zip ends with its comment.
        if path.exists() and not ZIP_STAMP.search(path.read_bytes()):
            raise ValueError(
                f"{path} is not cardlab's: move it, or choose another name"
            )
        replace_all({path: data.getvalue()})
    return [
        f"Wrote {len(version.files)} files to {path}, {kind} solutions.",
        f'A student opens it with: cardlab lab --from "{path.name}"',
    ]
