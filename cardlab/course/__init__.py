"""Hands a course out: as a folder, a zip or pages.

`edition.students_version` decides what students get, and every route out starts there.
"""
