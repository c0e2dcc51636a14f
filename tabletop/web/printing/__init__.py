"""Sheets, cards and rosters for paper."""
