"""Reads folders and zips into memory, so that nothing handed in is ever written to."""

import io
import os
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

LARGEST_CLASS = 500_000_000  # Bytes, unpacked.
LARGEST_STUDENT = 50_000_000
LARGEST_SOURCE = 1_000_000
MOST_FILES = 50_000
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"}
UTF8_NAMES = 0x800  # A flag of the zip format.

# A file's contents, or why there are none. A path with no file is an empty folder.
Tree = dict[PurePosixPath, bytes | str]


def read_tree(path: Path) -> Tree:
    """All that was handed in, by its path. Only Python files and zips are read."""
    if path.is_dir():
        return _read_folder(path)
    if not path.is_file():
        raise ValueError(f"there is no folder or zip at {path}")
    if path.stat().st_size > LARGEST_CLASS:
        raise ValueError(f"{path} is larger than {LARGEST_CLASS:,} bytes")
    try:
        return read_zip(path.read_bytes(), LARGEST_CLASS)
    except (ValueError, OSError) as error:
        raise ValueError(f"{path.name} is refused: {error}") from None


def read_zip(data: bytes, largest: int) -> Tree:
    """The same for a zip, which is refused whole if it is too large or escapes."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise ValueError("it is not a zip that can be read") from None
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(each.file_size for each in members) > largest:
        raise ValueError(
            f"it unpacks to over {largest:,} bytes or {MOST_FILES:,} files"
        )
    tree: Tree = {}
    for member in members:
        path = PurePosixPath(_name_of(member))
        if path.is_absolute() or ".." in path.parts or PureWindowsPath(path).drive:
            raise ValueError(f"{str(path)!r} would land outside its folder")
        if _is_litter(path):
            continue
        if member.is_dir():
            tree[path / ".folder"] = ""
            continue
        tree[path] = _unwanted(path, member.file_size)
        if not tree[path]:
            try:
                tree[path] = archive.read(member)
            except (RuntimeError, zipfile.BadZipFile, zlib.error, EOFError, OSError):
                tree[path] = "is damaged, or has a password"
    return tree


def _read_folder(top: Path) -> Tree:
    tree: Tree = {}
    for folder, subfolders, names in os.walk(top):
        place = PurePosixPath(Path(folder).relative_to(top).as_posix())
        subfolders[:] = [name for name in subfolders if not _is_litter(place / name)]
        tree |= {place / name / ".folder": "" for name in subfolders}
        for name in names:
            if not _is_litter(place / name):
                tree[place / name] = _read_file(Path(folder, name))
        if len(tree) > MOST_FILES:
            raise ValueError(f"{top} has more than {MOST_FILES:,} files")
    return tree


def _read_file(path: Path) -> bytes | str:
    if path.is_symlink() or not path.is_file():
        return "is a link, and no file"
    try:
        return (
            _unwanted(PurePosixPath(path.name), path.stat().st_size)
            or path.read_bytes()
        )
    except OSError as error:
        return f"cannot be read ({error.strerror})"


def _unwanted(path: PurePosixPath, size: int) -> str:
    largest = {".py": LARGEST_SOURCE, ".zip": LARGEST_STUDENT}.get(path.suffix.lower())
    if largest is None:
        return "is no Python file"
    return f"is larger than {largest:,} bytes" if size > largest else ""


def _is_litter(path: PurePosixPath) -> bool:
    return any(part[0] == "." or part.lower() in LITTER for part in path.parts)


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if (
        not member.flag_bits & UTF8_NAMES
    ):  # Many programs write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")
