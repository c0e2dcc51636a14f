"""What the log tells of formations."""

from rules.core.log import Event


class FormationEvent(Event):
    """A fact about a formation, which is hidden along with any of the units that it is `about`."""

    name: str
    about: tuple[int, ...]

    @property
    def units(self) -> tuple[int, ...]:
        return self.about
