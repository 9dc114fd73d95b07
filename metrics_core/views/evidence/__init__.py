"""The Compare and Groups tabs of every calculator, and their part of the report."""

from metrics_core.views.evidence.sections import report_sections

__all__ = ["report_sections"]
