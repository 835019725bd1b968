"""A folder of marks, to which each run adds, and in which the tutors type."""

import codecs
import json
import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from cardlab._files import fingerprint, replace_all, text_of, writing_to
from cardlab.projects import systems
from cardlab.projects.submissions import listed
from cardlab.projects.systems import Gradebook, as_cell, number

LEDGER = ".cardlab-marks"
FIRST = ["student", "id", "total", "out_of"]
LAST = ["remark", "by_hand", "comment"]
SAME = re.compile(r"(^|; )identical to .*")


@dataclass
class Record:
    """What the ledger keeps of a row, out of a spreadsheet's reach."""

    student: str
    id: str = ""
    system: str = ""
    letter: str = ""  # Its file in feedback/.
    returned_as: str = ""  # Its name in feedback.zip.
    code: str = ""
    work: str = ""  # A fingerprint, which identical hand-ins share.
    order: list[int] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    history: str = ""  # What the hand-in replaced, where that needs a look.


@dataclass(eq=False)
class Row:
    record: Record
    cells: dict[str, str]

    def figure(self, column: str) -> Decimal | None:
        return number(self.cells.get(column, ""))

    @property
    def grade(self) -> Decimal | None:
        """None, if the marker failed: no mark is better than a wrong one."""
        total = self.figure("total")
        return None if total is None else total + (self.figure("by_hand") or 0)


class Markbook:
    def __init__(self, folder: Path, project: str) -> None:
        self.folder = folder
        self.columns = FIRST + LAST
        self.rows: list[Row] = []
        self.letters: dict[str, str] = {}  # Those of this run.
        ledger = self._contents(LEDGER).decode()
        # Release 1.1 kept only the fingerprints.
        facts: dict[str, Any] = {"old": ledger.split()}
        if ledger.startswith("{"):
            facts = json.loads(ledger)
        self.written: dict[str, str] = facts.get("written", {})
        self.old: list[str] = facts.get("old", [])
        if data := self._contents("marks.csv"):
            try:
                self._read(data, [Record(**each) for each in facts.get("records", [])])
            except ValueError as error:
                raise ValueError(
                    f"{folder / 'marks.csv'} is kept, but {error}"
                ) from None
        titles = [self._letter(row).partition("\n")[0].strip() for row in self.rows]
        if any(titles) and not any(each.endswith(f": {project}") for each in titles):
            raise ValueError(f"{folder} has another project's marks: choose another")

    def _contents(self, name: str) -> bytes:
        path = self.folder / name
        return path.read_bytes() if path.is_file() else b""

    def _letter(self, row: Row) -> str:
        name = row.record.letter
        return self.letters.get(name) or text_of(self._contents(f"feedback/{name}"))

    def _read(self, data: bytes, records: list[Record]) -> None:
        known = [each.student for each in records]
        headings, *table = systems.read_table(data, *known) or [[]]
        names = [each.strip() for each in headings]
        for ours in FIRST + LAST:  # A part may be called Total, so the exact name wins.
            alike = [re.sub(r"[ -]", "_", each.lower()) for each in names]
            if ours not in names and ours in alike:
                names[alike.index(ours)] = ours
        if not {"student", "total", "out_of"} <= {*names}:
            raise ValueError("it needs the columns student, total and out_of")
        for place, name in enumerate(names):
            if not name or name in names[:place]:
                is_used = name or any(row[place] for row in table)
                names[place] = f"{name} (column {place + 1})".strip() if is_used else ""
        self.columns = [*dict.fromkeys([*FIRST, *filter(None, names), *LAST])]
        for line in table:
            cells = dict.fromkeys(self.columns, "") | dict(
                zip(names, line, strict=True)
            )
            self._add(Row(_record_of(cells, records), cells))
            for column in ("total", "by_hand"):
                is_typed = cells["student"] and cells[column].strip()
                if is_typed and number(cells[column]) is None:
                    raise ValueError(
                        f"the {column} of {cells['student']} is {cells[column]!r}: "
                        "write a number, and put any words under comment"
                    )
        for (student, _), count in Counter(map(_identity, self.rows)).items():
            if student and count > 1:
                raise ValueError(f"it has {count} rows for {student}: leave one")

    def _add(self, row: Row) -> None:
        stem = re.sub(r"[^\w ()',-]", "_", row.record.student).strip()[:60]
        taken = {each.record.letter.casefold() for each in self.rows}
        names = [f"{stem}.txt", *(f"{stem}.{n + 2}.txt" for n in range(len(taken)))]
        free = [name for name in names if name.casefold() not in taken]
        row.record.letter = row.record.letter or free[0]
        self.rows.append(row)

    def row_for(self, student: str, id: str, system: str, taken: list[Row]) -> Row:
        """The student's row, which is new if need be. An id is surer than a name."""
        rows = [row for row in self.rows if row not in taken]
        for row in rows:
            if id and id == row.record.id and row.record.system in (system, ""):
                return row
        for name in (f"{student} ({id or 'no id'})", student):
            for row in rows:
                if name == row.record.student and not (id and row.record.id):
                    return row
        if any(row.record.student == student for row in self.rows):
            student += f" ({id or 'no id'})"
        self._add(Row(Record(student), {"student": as_cell(student)}))
        return self.rows[-1]

    def save(self, title: str, roster: Gradebook | None) -> list[str]:
        """Write all the files or none, and return what the lecturer should be told."""
        self.rows.sort(
            key=lambda row: (not row.record.student, row.record.student.casefold())
        )
        news: list[str] = []
        files = {"marks.csv": codecs.BOM_UTF8 + systems.as_csv(self._table())}
        for letter, text in list(self.letters.items()):
            name = f"feedback/{letter}"
            data = text.encode("utf-8-sig", errors="replace")
            if self.written.get(name) == fingerprint(data) and self._contents(name):
                del self.letters[
                    letter
                ]  # It says nothing new, so a tutor's edits stay.
            else:
                files[name] = data
        files |= self._uploads(title, roster, news)
        if "gradebook.csv" not in files and self._contents("gradebook.csv"):
            news.append("gradebook.csv is out of date: give --roster again.")
        for path in self.folder.glob("marks.*"):
            if path.suffix != ".csv":
                news.append(f"{path.name} is not read: tutors' marks go in marks.csv.")
        spared = {}
        for name, data in files.items():
            old = self._contents(name)
            is_ours = fingerprint(old) in (self.written.get(name), *self.old)
            if old not in (b"", data) and not is_ours:
                spared[f"edited/{fingerprint(old)[:6]}-{Path(name).name}"] = old
                news.append(f"{name} had been edited: a copy of it is in edited/.")
            self.written[name] = fingerprint(data)
        facts = {"written": self.written, "old": self.old}
        records = [asdict(row.record) for row in self.rows]
        files[LEDGER] = json.dumps(facts | {"records": records}).encode()
        with writing_to(self.folder):
            replace_all({self.folder / n: data for n, data in (spared | files).items()})
        return news

    def _table(self) -> systems.Table:
        parts = dict.fromkeys(part for row in self.rows for part in row.record.parts)
        place = self.columns.index("remark")
        self.columns[place:place] = [part for part in parts if part not in self.columns]
        table = [self.columns]
        for row in self.rows:
            cells = row.cells | {"id": as_cell(row.record.id)}
            for column in ("total", "out_of", "by_hand", *parts):
                if (figure := row.figure(column)) is not None:
                    cells[column] = _plain(figure)
            work = row.record.work
            same = [each for each in self.rows if work and each.record.work == work]
            names = [each.record.student for each in same if each is not row]
            remarks = [SAME.sub("", cells.get("remark", ""))]
            remarks += [as_cell(f"identical to {listed(names)}")] if names else []
            cells["remark"] = "; ".join(filter(None, remarks))
            table.append([cells.get(column, "") for column in self.columns])
        return table

    def _uploads(
        self, title: str, roster: Gradebook | None, news: list[str]
    ) -> dict[str, bytes]:
        """gradebook.csv and feedback.zip, if Canvas or Moodle is to take them."""
        rows = [row for row in self.rows if row.record.student]
        used = Counter(row.record.system for row in rows)
        system = (
            roster.system if roster else max(["Canvas", "Moodle"], key=used.__getitem__)
        )
        if not (roster or used[system]):
            return {}
        ours = [row for row in rows if row.record.system in (system, "")]
        names = {
            row.record.id: row.record.student for row in ours if row.grade is not None
        }
        book = roster or systems.new_gradebook(system, title, names)
        places = [book.place_of(*_identity(row)) if row in ours else "" for row in rows]
        left_out, beyond = [], []
        for row, place in zip(rows, places, strict=True):
            if not place or places.count(place) > 1 or row.grade is None:
                left_out.append(row.record.student)
                continue
            book.students[place][book.column] = _plain(row.grade)
            if not 0 <= row.grade <= (book.most or row.grade):
                beyond.append(row.record.student)
        absent = [book.name_of(id) for id in book.students if id not in places]
        news.append(
            f"gradebook.csv has the marks under {book.table[0][book.column]!r}."
        )
        for words, students in [
            ("Handed in nothing", absent),
            ("Not in gradebook.csv, for want of a mark or of an id there", left_out),
            (f"Below 0, or above {system}'s maximum", beyond),
        ]:
            news += [f"{words}: {'; '.join(students)}"] if students else []
        letters = [
            (
                row.record.returned_as,
                row.record.code,
                self._letter(row) + _postscript(row),
            )
            for row in ours
            if row.record.returned_as and row.grade is not None
        ]
        return {
            "gradebook.csv": systems.as_csv(book.table),
            "feedback.zip": systems.feedback_zip(letters),
        }


def _postscript(row: Row) -> str:
    lines = [row.cells.get("comment", "").strip()]
    if (extra := row.figure("by_hand")) and row.grade is not None:
        lines.append(f"Marks by hand: {_plain(extra)}, so {_plain(row.grade)} in all.")
    return (
        "\n".join(["\nFrom your tutor:", *filter(None, lines), ""])
        if any(lines)
        else ""
    )


def _identity(row: Row) -> tuple[str, str]:
    return row.record.student, row.record.id


def _plain(figure: Decimal) -> str:
    return f"{figure.normalize():f}"


def _record_of(cells: dict[str, str], records: list[Record]) -> Record:
    """A spreadsheet may have dropped an id's zeros, rounded it, or spoilt a name."""
    student = re.sub(r"^'(?=\s*[=+@-])", "", cells["student"]).strip()
    id = cells["id"].strip().lstrip("'")
    for fits in (
        lambda each: each.student.strip() == student,
        lambda each: id and _worn(each.id) == _worn(id),
        lambda each: _worn(each.student) == _worn(student),
    ):
        found = [each for each in records if fits(each)]
        if len(found) == 1:
            [record] = found
            if _worn(record.student) == _worn(student):
                cells["student"] = as_cell(record.student)
            is_worn = not id or "E+" in id or _worn(id) == _worn(record.id)
            record.id = record.id if is_worn else id
            return record
    return Record(student, id)


def _worn(name: str) -> str:
    return re.sub(r"[^ -~]", "?", name).lstrip("0").removesuffix(".0")
