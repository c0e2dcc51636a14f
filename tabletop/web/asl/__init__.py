"""The Advanced Squad Leader calculator."""
