"""The chances of Classic attacks."""
