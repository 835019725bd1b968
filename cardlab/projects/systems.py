"""How learning systems name what was handed in, and how they take marks back."""

import codecs
import csv
import io
import re
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from os.path import commonprefix
from typing import Any

import yaml
from charset_normalizer import CharsetMatch, from_bytes
from dateutil import parser

NAMES = [
    ("Blackboard", r"(?P<name>.+)_attempt_(?P<when>[\d-]{19})(\.txt|_(?P<file>.+))"),
    (
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<when>(\w+\.? )?\d((?! - ).)+)( - (?P<file>.+))?",
    ),
    (
        "Moodle",
        r"(?P<name>.+?)_((?P<id>\d*)_)?assignsubmission_(file|[a-z]+)_?(?P<file>.*)",
    ),
    ("Gradescope", r"(?P<name>submission_(?P<id>\d+))"),
    (
        "Canvas",  # Anonymous grading.
        r"(?P<late>LATE_)?(?P<name>(?P<id>anon_[^\W_]{5}))_"
        r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)",
    ),
    ("Canvas", r"(?P<name>.*?)_?(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)"),
    (
        "Canvas",  # A group's name may end in a short number.
        r"(?P<name>.+?(_\d\d?(?=_\d\d\d+_\d+_))?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
        r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)",
    ),
]

Table = list[list[str]]


@dataclass(frozen=True)
class Origin:
    """What the name of a file or folder in a download says."""

    system: str
    name: str
    id: str = ""
    file: str = ""
    attempt: int = 0  # A later attempt replaces an earlier one.
    upload: int = 0  # Orders the files within one attempt.
    is_late: bool = False

    def returned_as(self, downloaded: str) -> str:
        """The name in feedback.zip. Both systems look for ids between underscores."""
        if self.system == "Canvas" and self.upload:
            name = self.name if self.name == self.id else self.name.replace("_", "")
            return downloaded.replace(self.name, name, 1)
        if self.system == "Moodle" and self.id:
            folder = f"{self.name.replace('_', ' ')}_{self.id}_assignsubmission_file"
            ending = "" if downloaded.endswith("_file") else "_"  # Before Moodle 4.1.
            return f"{folder}{ending}/feedback.txt"
        return ""


@cache
def origin_of(name: str) -> Origin | None:
    for system, pattern in NAMES:
        if match := re.fullmatch(pattern, name):
            facts = {key: text for key, text in match.groupdict().items() if text}
            return Origin(
                system,
                facts.get("name", facts.get("id", "")),
                facts.get("id", ""),
                facts.get("file", ""),
                _moment(facts.get("when", "")),
                int(facts.get("upload", 0)),
                "late" in facts,
            )
    return None


def _moment(when: str) -> int:
    """A number that grows with the time. Brightspace writes 9:00 AM as 900 AM."""
    if re.fullmatch(r"[\d-]{19}", when):
        return int(when.replace("-", ""))
    with suppress(ValueError, OverflowError):
        time = parser.parse(re.sub(r"(?<=\s)(\d\d?)_?(\d\d)(?=\D*$)", r"\1:\2", when))
        return int(f"{time:%Y%m%d%H%M%S}")
    return 0


def blackboard_user(origin: Origin, download: dict[str, Any]) -> Origin:
    """Task and user may both hold "_". The receipt tells, or what all names share."""
    origins = {name: origin_of(name) for name in download}
    stems = {n: o.name for n, o in origins.items() if o and o.system == origin.system}
    task = commonprefix([*stems.values()]).rpartition("_")[0]  # noqa: RUF071
    user = origin.name.removeprefix(f"{task}_")
    for name, stem in stems.items():
        if stem == origin.name and name.endswith(".txt"):
            receipt = re.search(r"Name: [^(]*\((.+?)\)", str(download[name]))
            if receipt and stem.endswith(f"_{receipt[1]}"):
                user = receipt[1]
    return replace(origin, name=user, id=user)


def gradescope_authors(metadata: object) -> dict[str, list[Origin]]:
    """By folder. Without these, a row has the name and number of its folder."""
    authors: dict[str, list[Origin]] = {}
    with suppress(yaml.YAMLError, LookupError, TypeError, AttributeError):
        text = metadata if isinstance(metadata, bytes) else "{}"
        for folder, facts in yaml.load(text, yaml.BaseLoader).items():
            for each in facts[":submitters"]:
                id = each.get(":sid") or each.get(":email", "")
                author = Origin("Gradescope", each[":name"], id)
                authors.setdefault(folder, []).append(author)
    return authors


def read_table(data: bytes, *known: str) -> Table:
    """The rows from the headings on, however a spreadsheet has saved them."""

    def likelihood(reading: CharsetMatch) -> tuple[bool, int, bool]:
        """A few accents fit many code pages. The names that we know tell which."""
        encodings = reading.could_be_from_charset
        names = sum(name in str(reading) for name in known)
        return (
            "utf_8" in encodings,
            names,
            "cp1252" in encodings and reading.chaos < 0.2,
        )

    text = str(max(from_bytes(data, threshold=1), key=likelihood, default=""))
    tables = []
    for separator in ",;\t|":
        with suppress(csv.Error):
            lines = io.StringIO(text, newline="")
            rows = list(csv.reader(lines, delimiter=separator))
            rows = [row for row in rows if "".join(row).strip()]
            while rows and sum(map(bool, rows[0])) < 3:
                del rows[0]  # A title, or Excel's "sep=;".
            tables.append(rows)
    table = max(tables, key=_evenness, default=[])
    width = max(map(len, table), default=0)
    return [row + [""] * (width - len(row)) for row in table]


def _evenness(table: Table) -> int:
    """The cells in rows of the commonest length, of which there are most when right."""
    lengths = Counter(len(row) for row in table if len(row) > 2)
    return max((length * rows for length, rows in lengths.items()), default=0)


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode(errors="replace")


def number(text: str) -> Decimal | None:
    """A mark as a person or a spreadsheet writes it, such as -2 or 7,5."""
    text = "".join(text.split()).lstrip("'").replace(",", ".")
    text = re.sub("^[−–]", "-", text)
    return (
        Decimal(text)
        if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(E[+-]\d\d)?", text)
        else None
    )


def as_cell(text: str) -> str:
    """A spreadsheet would run a name such as =1+1 as a formula."""
    text = re.sub(r"[\x00-\x1f\x7f]", " ", text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


@dataclass
class Gradebook:
    """Canvas's gradebook or Moodle's grading worksheet, with a column for our marks."""

    system: str
    table: Table
    column: int
    students: dict[str, list[str]]  # The table's rows, by id.
    most: Decimal | None = None
    is_export: bool = True

    def name_of(self, id: str) -> str:
        row = self.students[id]
        return row[0] if self.system == "Canvas" else row[1]

    def place_of(self, name: str, id: str) -> str:
        """The id under which a mark belongs, or "". With no id, the name must do."""
        if not self.is_export:
            return id if id in self.students else ""
        if not id:
            rows = self.students.items()
            ids = [n for n, row in rows if any(_is_alike(name, c) for c in row[:4])]
            return ids[0] if len(ids) == 1 else ""
        # Moodle numbers groups too, and a group's number may be some student's.
        cells = " ".join(self.students.get(id, [])[:3])
        is_theirs = self.system == "Canvas" or _words(name) & _words(cells) - {id}
        return id if cells and is_theirs else ""


def _is_alike(name: str, cell: str) -> bool:
    """As "Ann Roe" and "roeann" both are to "Roe, Ann"."""
    return bool(cell) and (
        _words(name) == _words(cell) or _letters(name) == _letters(cell)
    )


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", name.casefold()))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def new_gradebook(system: str, title: str, names: dict[str, str]) -> Gradebook:
    """The fewest columns that the system accepts."""
    if system == "Canvas":
        rows = {id: [as_cell(names[id]), id, "", ""] for id in names if id.isdigit()}
        headings = ["Student", "ID", "Section", title]
        return Gradebook(system, [headings, *rows.values()], 3, rows, is_export=False)
    rows = {id: [f"Participant {id}", "", "-"] for id in names if id.isdigit()}
    headings = ["Identifier", "Grade", "Last modified (grade)"]
    return Gradebook(system, [headings, *rows.values()], 1, rows, is_export=False)


def read_gradebook(data: bytes, title: str) -> Gradebook:
    """The system's own export, in whatever language."""
    table = read_table(data) or [[""]]
    headings = [each.strip().casefold() for each in table[0]]
    if "section" in headings and "id" in headings[1:3]:
        place = headings.index("id")
        students = {row[place].strip(): row for row in table[1:] if row[place].strip()}
        column = _canvas_column(table, title, list(students.values()))
        most = [row[column] for row in table if "points possible" in row[0].casefold()]
        return Gradebook("Canvas", table, column, students, number("".join(most)))
    ids = [(re.fullmatch(r"\D+(\d+)\s*", row[0]), row) for row in table[1:]]
    students = {id[1]: row for id, row in ids if id}
    # The grade stands just before the maximum, which is the same number for everyone.
    columns = [set(cells) for cells in zip(*students.values(), strict=True)]
    maxima = [
        n for n, cells in enumerate(columns) if len(cells) == 1 and number(*cells)
    ]
    if students and ("grade" in headings or maxima):
        column = headings.index("grade") if "grade" in headings else maxima[-1] - 1
        maximum = number(*columns[column + 1]) if column + 1 in maxima else None
        return Gradebook("Moodle", table, column, students, maximum)
    raise ValueError("it is neither Canvas's gradebook nor Moodle's grading worksheet")


def _canvas_column(table: Table, title: str, students: Table) -> int:
    """An assignment's heading is its title and its id, such as "Dealer (881)"."""
    headings = [each.strip() for each in table[0]]
    titles = [re.sub(r"\s*\(\d+\)$", "", each) for each in headings]
    tasks = [n for n, each in enumerate(headings) if each != titles[n]]
    wanted = _letters(title)
    found = [n for n, each in enumerate(headings) if wanted == _letters(each)] or [
        n for n in tasks if wanted == _letters(titles[n])
    ]
    found = found or [n for n in tasks if wanted in _letters(titles[n])]
    if not found and len(tasks) == 1 and not any(row[tasks[0]] for row in students):
        found = tasks
    if len(found) > 1:
        choices = ", ".join(repr(headings[n]) for n in found)
        raise ValueError(f"choose one of {choices} with --column")
    if found:
        return found[0]
    for row in table:  # Canvas will ask which assignment this is.
        row.append(title if row is table[0] else "")
    return len(headings)


def feedback_zip(letters: list[tuple[str, str, str]]) -> bytes:
    """Each is the name that its system wants, the student's code, and the letter."""
    files = {}
    for name, code, letter in letters:
        # Canvas gives it to the student under the name of their own upload.
        files[name] = codecs.BOM_UTF8 + letter.encode()
        if name.lower().endswith(".py"):
            comments = "".join(f"# {line}\n" for line in letter.splitlines())
            files[name] = f"{comments}\n{code}".encode()
        elif name.lower().endswith(".zip"):
            files[name] = _zipped({"feedback.txt": files[name]})
    return _zipped(files)


def _zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return data.getvalue()
