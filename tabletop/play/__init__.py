"""The one write path, and what hangs on it: undo, stories and links."""
