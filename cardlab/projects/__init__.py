"""The assignments as projects: a student's workbench, and what `cardlab mark` needs."""

from cardlab.projects.workbench import try_project

__all__ = ["try_project"]
