"""What a run of a project's tests found, and the marks that it comes to."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    """One test. `marks` are those of its whole part."""

    id: str
    title: str
    part: str
    marks: float


@dataclass(frozen=True)
class Result:
    outcome: str  # "passed", "failed", "not written", "stopped" or "not run"
    words: str = ""
    printed: str = ""


@dataclass
class Score:
    plan: list[Case] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)
    trouble: str = ""  # Why no test could be run.

    def parts(self) -> dict[str, list[Case]]:
        """The tests of each part, in the order that they are written."""
        parts: dict[str, list[Case]] = {}
        for case in self.plan:
            parts.setdefault(case.part, []).append(case)
        return parts

    def result(self, case: Case) -> Result:
        return self.results.get(case.id, Result("not run"))

    def earned(self, part: str) -> float:
        """A part's marks are shared equally among its tests."""
        cases = self.parts()[part]
        passed = sum(self.result(case).outcome == "passed" for case in cases)
        return round(self.worth(part) * passed / len(cases), 2)

    def worth(self, part: str) -> float:
        return self.parts()[part][0].marks

    @property
    def total(self) -> float:
        return round(sum(self.earned(part) for part in self.parts()), 2)

    @property
    def out_of(self) -> float:
        return sum(self.worth(part) for part in self.parts())

    def having(self, *outcomes: str) -> list[Case]:
        return [case for case in self.plan if self.result(case).outcome in outcomes]

    @property
    def is_untouched(self) -> bool:
        return bool(self.plan) and self.having("not written") == self.plan
