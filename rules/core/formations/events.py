"""What the log tells of formations."""

from rules.core.log import Event, UnitEvent


class FormationEvent(Event):
    """A fact about a formation, which is hidden along with any of the units that it is `about`."""

    name: str
    about: tuple[int, ...]

    @property
    def units(self) -> tuple[int, ...]:
        return self.about


class BonusLapsed(FormationEvent, tag="BonusLapsed"):
    tone = "warning"
    wording = "{name} has fewer than three units left, and its bonus lapses"


class BonusLost(UnitEvent, tag="BonusLost"):
    tone = "warning"
    wording = "{unit} loses {ability}, which its {source} can no longer give it"

    ability: str
    source: str
