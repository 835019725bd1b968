"""What a check tells the student."""

import re
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Literal

from cardlab.exercises.trial import Fault

LOOKS = {
    "not tried yet": ("○", "#8a8f99"),
    "passed": ("✓", "#2e9e5b"),
    "failed": ("✗", "#e05252"),
}


@dataclass(frozen=True)
class Report:
    """The verdict on an answer. It is true only when passed, so `assert check(...)` works."""

    name: str
    status: Literal["not tried yet", "passed", "failed"]
    _summary: str
    _fault: Fault | None = None
    _hint: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        lines = [f"{self.name}: {self.status}. {self._summary}"]
        if self._fault:
            lines += ["", textwrap.indent("\n".join(self._fault.case), "    "), ""]
            lines += [
                f"{label + ':':9} {text}" for label, text in self._findings().items()
            ]
        return "\n".join(lines).encode("ascii", "backslashreplace").decode()

    def _repr_html_(self) -> str:
        mark, colour = LOOKS[self.status]
        html = (
            f'<div><b><span style="color:{colour}">{mark}</span> {self.name}: {self.status}.</b> '
            f"{with_code(escape(self._summary))}</div>"
        )
        if self._fault:
            case = escape("\n".join(self._fault.case))
            html += f'<pre style="margin:8px 0 8px 16px">{case}</pre>'
        for label, text in self._findings().items():
            is_value = label in ("Expected", "Actual")
            told = (
                f"<code>{escape(text)}</code>" if is_value else with_code(escape(text))
            )
            html += f'<div style="margin:3px 0"><b>{label}:</b> {told}</div>'
        if self._hint:
            html += (
                f"<details><summary>Hint</summary>{with_code(escape(self._hint))} For a worked "
                f'answer, run <code>solution("{self.name}")</code>.</details>'
            )
        return (
            f'<div style="border-left:4px solid {colour};padding:6px 12px">{html}</div>'
        )

    def _findings(self) -> dict[str, str]:
        if not (fault := self._fault):
            return {}
        findings = {"Expected": fault.expected, "Actual": fault.actual}
        findings |= {"Rule": fault.rule, "Advice": fault.advice}
        return {label: text for label, text in findings.items() if text}


def with_code(html: str) -> str:
    """Set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html)
