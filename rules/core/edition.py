from typing import ClassVar


class Edition:
    """One printing of a game's rules. An edition states only how it differs from the one that it is based on."""

    key: ClassVar[str]  # stored in the ruleset, so it never changes
    name: ClassVar[str]
