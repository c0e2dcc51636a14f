"""Telling open pages that their game has changed."""
