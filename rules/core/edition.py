from collections.abc import Mapping
from typing import ClassVar

from rules.core.phase import Phase


class Edition:
    """One printing of a game's rules. An edition states only how it differs from the one that it is based on.

    There is one object of each, so it can be part of a cache's key.
    """

    key: ClassVar[str]  # stored in the ruleset, so it never changes
    name: ClassVar[str]
    renamed_phases: ClassVar[Mapping[Phase, str]] = {}

    def phase_name(self, phase: Phase) -> str:
        return self.renamed_phases.get(phase, phase)
