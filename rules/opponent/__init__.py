"""The automatic opponent. Its decisions change nothing: each is an ordinary order, with a line that says why.

It reads only the units that are in the open, so every link is told the same and nothing here betrays a hidden one.
"""
