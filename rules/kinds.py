"""TEMPORARY: import these from `rules.registry`."""

from rules.registry import new_unit, read_design, read_unit

__all__ = ["new_unit", "read_design", "read_unit"]
