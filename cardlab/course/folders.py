"""Which of an edition's files are for students: lessons, projects, and what they use.

Nothing else is handed out, since nobody can tell what else a working folder may hold.
"""

import fnmatch
import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

from cardlab._course import shipped_folder
from cardlab.course.answer_key import read_script

RECORD = ".cardlab-handed-out"
EDITION_MARKER = ".cardlab-edition"
OUR_FOLDERS = {RECORD, EDITION_MARKER, ".cardlab-marks", ".cardlab-site"}
MOST_NAMES = 100_000
LITTER = re.compile(r"\..*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini")
PRIVATE_NAMES = {
    "named as a solution": r"(?<!re)solution|answer|\b(solns?|sols?|solved)\b|\bkey\.",
    "named as hidden": r"hidden|\b(private|secrets?|instructor)\b",
    "marks or uploads": r"\b(marks|marking|grades|roster|submissions?)\b|^feedback$",
    "a backup": r"~$|^#|\.(bak|orig|old|swp|save|fresh)\b|\b(backup|conflicted)\b",
    "a scratch copy": r"^(untitled|copy of )|[ -]copy ?\d*\.|\(\d+\)\.(py|ipynb)$",
}
PRINTED = re.compile(r"<!-- cardlab export [0-9a-f]{64} -->\n\Z")
NOT_DATA = (".py", ".ipynb", ".md", ".html", ".pdf", ".zip")
PATTERN = re.compile(r"(\./)?\w[\w. -]*/.*[*{]")
# A path in quotes, in a link, or after a magic such as %run.
PATHS = [
    r'(?<=")[^"\n]+(?=")',
    r"""(?<=['`(<])[^'`"()<>\n]+(?=['`")>])""",
    r"(?m)^(?:[%!]\w+|\[.+\]:) +(?:-\S+ +)*(\S+)",
]


def lessons_in(folder: Path) -> list[Path]:
    """The notebooks at the top of a folder, in order."""
    paths = sorted(folder.glob("[!.]*.ipynb"))
    return [path for path in paths if not why_private(path.name)]


def why_private(name: str) -> str:
    """What in a file's or a folder's name says that it is not for students, if any."""
    words = name.lower().replace("_", " ")
    reasons = (why for why, signs in PRIVATE_NAMES.items() if re.search(signs, words))
    return next(reasons, "")


def survey(top: Path) -> tuple[set[str], dict[str, str]]:
    """The files that might be handed out. The rest, each with the reason against it."""
    names = set()
    private = {}
    for folder, subfolders, files in os.walk(top):
        for name in [*subfolders, *files]:
            path = Path(folder, name)
            relative = path.relative_to(top).as_posix()
            why = why_private(name) or _why_not(path, top)
            if not (why or LITTER.fullmatch(name)):
                names |= {relative} if path.is_file() else set()
                continue
            if name in subfolders:
                subfolders.remove(name)
            if not LITTER.fullmatch(name):
                private[relative + "/" * path.is_dir()] = why
        if len(names) > MOST_NAMES:
            raise ValueError(f"{top} has more than {MOST_NAMES:,} files")
    return names, private


def _why_not(path: Path, top: Path) -> str:
    if path.is_symlink() and top != shipped_folder():
        return "a link, which may lead anywhere"
    if any(os.path.exists(path / marker) for marker in OUR_FOLDERS):
        return "written by cardlab"
    if path.suffix.lower() == ".ipynb" != path.suffix:
        return "a notebook whose name does not end in .ipynb"
    return ""


def always_given(names: Collection[str]) -> set[str]:
    """The lessons, and each project's brief, starter, tests and notebooks."""
    given = {name for name in names if re.fullmatch(r"[^/]*\.ipynb", name)}
    for name in names:
        tests = re.fullmatch(r"(projects/[^/]+/)test_([^/]+\.py)", name)
        if tests and tests[1] + tests[2] in names:
            parts = rf"{re.escape(tests[2])}|README\.md|conftest\.py|workbench\.ipynb"
            parts += r"|test_\w+\.py|\w+_test\.py"
            pattern = re.compile(f"{re.escape(tests[1])}({parts})")
            given |= set(filter(pattern.fullmatch, names))
    return given


def in_use(
    first: set[str], names: Collection[str], texts: Callable[[str], list[str]]
) -> set[str]:
    """These files, and those that they name or import, at any remove."""
    places = {posixpath.dirname(name) for name in names}
    found = set(first)
    waiting = sorted(first)
    while waiting:
        name = waiting.pop()
        new = {*_named_by(name, texts(name), names, places)} - found
        found |= new
        waiting += new
    return found


def _named_by(
    name: str, texts: list[str], names: Collection[str], places: set[str]
) -> Iterator[str]:
    folder = posixpath.dirname(name)
    for words in {
        w for text in texts for kind in PATHS for w in re.findall(kind, text)
    }:
        for form in {words, unquote(words.partition("#")[0].strip())}:
            path = posixpath.normpath(posixpath.join(folder, form))
            if path in names:
                yield path
            elif (path in places and path != folder) or PATTERN.match(form):
                yield from _data_under(path, names)
    if name.endswith(".md"):
        return
    for statement in read_script(name, [t for t in texts if "import" in t]).statements:
        for origin in statement.imports().values():
            yield from _modules(folder, origin, names) or _modules("", origin, names)


def _data_under(path: str, names: Collection[str]) -> list[str]:
    """What a folder such as "data", or a pattern such as "data/{day}.csv", covers."""
    pattern = re.sub(r"\{.*?\}", "*", path)
    if "*" in pattern:
        found = fnmatch.filter(names, pattern)
    else:
        found = [name for name in names if name.rpartition("/")[0] == path]
    return [name for name in found if not name.lower().endswith(NOT_DATA)]


def _modules(folder: str, origin: str, names: Collection[str]) -> list[str]:
    parts = origin.split(".")
    stems = [posixpath.join(folder, *parts[: end + 1]) for end in range(len(parts))]
    paths = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    return [path for path in paths if path in names]
