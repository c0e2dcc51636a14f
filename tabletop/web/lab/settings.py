"""What the odds lab's address asks for: the weapons, the target and the rules to compare."""

from typing import Annotated, Generic, Literal, TypeVar

from django.http import QueryDict
from msgspec import Meta, Struct

from rules.classic.cluster import ClusterRule
from rules.classic.design import ClassicDesign
from rules.classic.equipment import Equipment, Weapon, item_named, munitions_for
from rules.classic.odds.lab import FIRE_SWITCHES, RAPID_FIRE, TARGET_NUMBERS, Battery, Trial
from rules.classic.weapons.ammunition import label_of
from rules.classic.weapons.behaviors import BEHAVIORS
from rules.classic.weapons.situation import Choice, Word
from rules.classic.weapons.stand_in import target_off_sheet
from rules.core.errors import Refused, Unreadable
from rules.core.ruleset import STANDARD, Ruleset
from tabletop.catalog.designs import Catalog
from tabletop.catalog.search import Query
from tabletop.web.forms import Form, nested

MOST_ROWS = 6
SUGGESTIONS = 12

Keys = Annotated[frozenset[Word], Meta(max_length=20)]
AnySettings = TypeVar("AnySettings", bound=Struct)


class RulePicks(Struct):
    rules: Keys = frozenset()  # none means all

    @property
    def picked(self) -> list[type[ClusterRule]]:
        return [kind for kind in ClusterRule.kinds() if kind.key in self.rules or not self.rules]


class WeaponRow(Struct):
    """Some weapons of one kind. The form always ends in a row with no name."""

    name: Word = ""
    count: Word = "1"  # as typed, so that a slip in it loses none of the rows
    ammo: Word = ""
    mode: Word = ""

    @property
    def weapon(self) -> Equipment | None:
        return item_named(self.name)

    @property
    def loads(self) -> dict[str, str]:
        loads = munitions_for(self.weapon.ammo) if isinstance(self.weapon, Weapon) else ()
        return {ammo.key: label_of(ammo) for ammo in loads if ammo.munition != "inferno" and not ammo.by_hand}

    @property
    def rates(self) -> dict[str, str]:
        if isinstance(self.weapon, Weapon) and self.weapon.behavior in RAPID_FIRE:
            return dict(BEHAVIORS[self.weapon.behavior].modes(target_off_sheet()))
        return {}

    def choice(self) -> Choice:
        """A load or a rate that was picked for the row's last weapon is dropped."""
        if not self.count.isdecimal():
            raise Refused("Enter a whole number of weapons.")
        ammo = self.ammo if self.ammo in self.loads else ""
        mode = self.mode if self.mode in self.rates else ""
        return Form(Choice, {"name": self.name, "count": self.count, "ammo": ammo, "mode": mode}).valid()


class Settings(RulePicks):
    source: Literal["design", "weapons"] = "design"
    design: Word = "Bane 3"
    weapons: Annotated[list[WeaponRow], Meta(max_length=MOST_ROWS)] = []
    needs: Annotated[int, Meta(ge=TARGET_NUMBERS[0], le=TARGET_NUMBERS[-1])] = 7
    range: Annotated[int, Meta(ge=1, le=60)] | None = None
    target: Word = ""
    edition: Word = Ruleset().classic
    criticals: Word = STANDARD
    switches: Keys = frozenset()


class DesignSearch(Generic[AnySettings]):
    """A form with fields that name designs from the catalogue."""

    def __init__(self, form: Form[AnySettings]) -> None:
        self.form, self.settings = form, form.value
        self.catalog = Catalog("classic")

    def suggestions(self, field: str) -> list[str]:
        found = self.catalog.index.search(Query(q=getattr(self.settings, field)))
        return [listing.name for listing in found[:SUGGESTIONS]]

    def design_in(self, field: str) -> ClassicDesign | None:
        """The design of that name, or failing that the best match for it."""
        typed, index = getattr(self.settings, field), self.catalog.index
        listing = index.named(typed) or next(iter(index.search(Query(q=typed))), None)
        design = listing and self.catalog.design(listing.key)
        if isinstance(design, ClassicDesign):
            return design
        self.form.errors[field] = f"No unit in the catalogue is called “{typed}”."
        return None


class Lab(DesignSearch[Settings]):
    """There is a trial for each rule that was picked, or with none, a message in the form's errors."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__(Form(Settings, nested(query) or {"target": "Hunchback HBK-4G"}))
        settings = self.settings
        self.rows = [row for row in settings.weapons if row.name]
        self.attacker = self.design_in("design") if settings.source == "design" else None
        self.target = self.design_in("target") if settings.target else None
        self.trials: list[Trial] = []
        if self.form.errors.keys() <= {"target"}:
            try:
                self.trials = self._trials()
            except (Refused, Unreadable) as error:
                self.form.errors[settings.source] = str(error)

    def _trials(self) -> list[Trial]:
        settings = self.settings
        if self.attacker:
            battery = Battery.of_design(self.attacker, settings.range)
        elif self.rows:
            battery = Battery.of_weapons([row.choice() for row in self.rows])
        else:
            raise Refused("Pick a weapon.")
        if not settings.picked:
            raise Refused("Pick a cluster rule to compare.")
        fields = {
            "classic": settings.edition,
            "criticals": settings.criticals,
            **{kind.key: kind.key in settings.switches for kind in FIRE_SWITCHES},
        }
        rulesets = [Form(Ruleset, {**fields, "cluster": kind.key}).valid() for kind in settings.picked]
        return [Trial(battery, rules, settings.needs, settings.range, final=False) for rules in rulesets]
