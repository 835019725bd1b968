"""What a check tells the student."""

import textwrap
from dataclasses import dataclass
from html import escape
from typing import Literal

from cardlab.display.views import with_code
from cardlab.exercises.trial import Fault

LOOKS = {
    "not tried yet": ("○", "#8a8f99"),
    "passed": ("✓", "#2e9e5b"),
    "failed": ("✗", "#e05252"),
}


@dataclass(frozen=True)
class Report:
    """The verdict on an answer. Only a pass is true, so `assert check(...)` works."""

    name: str
    status: Literal["not tried yet", "passed", "failed"]
    _summary: str
    _fault: Fault | None = None
    _hint: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        lines = [f"{self.name}: {self.status}. {self._summary}".rstrip()]
        if self._fault:
            case = textwrap.indent("\n".join(self._fault.case), "    ")
            lines += ["", case, ""]
        for label, text in self._findings().items():
            # Only the case is indented, so that it can be picked out and pasted.
            text = text.replace("\n", "\n|" + " " * 9)
            lines.append(f"{label + ':':9} {text}")
        return "\n".join(lines).encode("ascii", "backslashreplace").decode()

    def _repr_html_(self) -> str:
        mark, colour = LOOKS[self.status]
        name = escape(self.name)
        html = (
            f'<div><b><span style="color:{colour}">{mark}</span> '
            f"{name}: {self.status}.</b> {with_code(escape(self._summary))}</div>"
        )
        if self._fault:
            html += _block("\n".join(self._fault.case))
        for label, text in self._findings().items():
            if label == "Printed":
                told = _block(text)
            elif label in ("Expected", "Actual"):
                told = f"<code>{escape(text)}</code>"
            else:
                told = with_code(escape(text))
            html += f'<div style="margin:3px 0"><b>{label}:</b> {told}</div>'
        if self._hint:
            html += (
                f"<details><summary>Hint</summary>{with_code(escape(self._hint))} For "
                f'a worked answer, run <code>solution("{name}")</code>.</details>'
            )
        style = f"border-left:4px solid {colour};padding:6px 12px"
        return f'<div style="{style}">{html}</div>'

    def _findings(self) -> dict[str, str]:
        if self._fault is None:
            return {}
        findings = {
            "Expected": self._fault.expected,
            "Actual": self._fault.actual,
            "Rule": self._fault.rule,
            "Advice": self._fault.advice,
            "Printed": self._fault.printed,
        }
        return {label: text for label, text in findings.items() if text}


def _block(text: str) -> str:
    return f'<pre style="margin:8px 0 8px 16px">{escape(text)}</pre>'
