"""The form that sets a volley up, in the parts that change on their own."""

from functools import cache
from typing import Any

from rules.classic.design import ClassicDesign
from rules.classic.editions import EDITIONS
from rules.classic.equipment import ITEMS, Weapon
from rules.classic.mech.criticals import CriticalRule
from rules.classic.odds.lab import FIRE_SWITCHES, MOST_WEAPONS
from rules.core.ruleset import Rule
from tabletop.web.forms import NumberField
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.bench import TickBox, rule_picks_of
from tabletop.web.lab.settings import MOST_ROWS, DesignSearch, Lab, Settings, WeaponRow

Options = tuple[tuple[str, str], ...]  # each value with its label


class UnitField(Fragment):
    template = "lab/volleys/unit_field.html"

    name: str
    label: str
    placeholder: str
    typed: str
    taken_for: str  # the design that was found, if it was not typed in full
    suggestions: tuple[str, ...]
    error: str


class WeaponMenu(ViewModel):
    offered: tuple[tuple[str, Options], ...]  # by tech base
    chosen: str = ""
    unlisted_name: str = ""  # of a weapon that only the address names


class WeaponFields(Fragment):
    template = "lab/volleys/weapon.html"

    index: int
    menu: WeaponMenu
    count: str
    most: int
    loads: Options
    ammo: str
    rates: Options
    mode: str


class AttackerFields(Fragment):
    """A design, or else rows of weapons."""

    template = "lab/volleys/attacker.html"

    source: str
    design: UnitField | None = None
    weapons: tuple[WeaponFields, ...] = ()
    another: WeaponMenu | None = None
    error: str = ""


class NumberFields(Fragment):
    template = "lab/volleys/numbers.html"

    needs: NumberField
    range: NumberField


class RuleFields(Fragment):
    template = "lab/volleys/rules.html"

    editions: Options
    edition: str
    picks: tuple[TickBox, ...]
    switches: tuple[TickBox, ...]
    switches_on: int
    critical_rules: Options
    criticals: str


class VolleyForm(ViewModel):
    attacker: AttackerFields
    numbers: NumberFields
    target: UnitField
    rules: RuleFields


def volley_form_of(lab: Lab) -> VolleyForm:
    return VolleyForm(
        attacker=_attacker_fields(lab),
        numbers=NumberFields(lab.form.number("needs"), lab.form.number("range")),
        target=unit_field_of(lab, "target", "Target, to estimate criticals and kills", "None", lab.target),
        rules=_rule_fields(lab.settings),
    )


def _attacker_fields(lab: Lab) -> AttackerFields:
    source = lab.settings.source
    if source == "design":
        return AttackerFields(source, design=unit_field_of(lab, "design", "Design", "Bane 3", lab.attacker))
    return AttackerFields(
        source,
        weapons=tuple(_weapon_fields(index, row) for index, row in enumerate(lab.rows)),
        another=WeaponMenu(_weapons_offered()) if len(lab.rows) < MOST_ROWS else None,
        error=lab.form.errors.get("weapons", ""),
    )


def unit_field_of(
    lab: DesignSearch[Any], name: str, label: str, placeholder: str, found: ClassicDesign | None
) -> UnitField:
    typed = getattr(lab.settings, name)
    return UnitField(
        name=name,
        label=label,
        placeholder=placeholder,
        typed=typed,
        taken_for=found.name if found and found.name != typed else "",
        suggestions=tuple(lab.suggestions(name)),
        error=lab.form.errors.get(name, ""),
    )


def _weapon_fields(index: int, row: WeaponRow) -> WeaponFields:
    loads = tuple(row.loads.items())
    return WeaponFields(
        index=index,
        menu=_weapon_menu(row),
        count=row.count,
        most=MOST_WEAPONS,
        loads=loads if len(loads) > 1 else (),
        ammo=row.ammo,
        rates=tuple(row.rates.items()),
        mode=row.mode,
    )


def _weapon_menu(row: WeaponRow) -> WeaponMenu:
    offered, weapon = _weapons_offered(), row.weapon
    if weapon is None:
        return WeaponMenu(offered)
    is_listed = any(key == weapon.key for _, options in offered for key, _ in options)
    return WeaponMenu(offered, weapon.key, "" if is_listed else weapon.name)


def _rule_fields(settings: Settings) -> RuleFields:
    return RuleFields(
        editions=tuple((edition.key, edition.name) for edition in EDITIONS),
        edition=settings.edition,
        picks=rule_picks_of(settings.picked),
        switches=tuple(TickBox(kind.key, _switch_label(kind), kind.key in settings.switches) for kind in FIRE_SWITCHES),
        switches_on=len(settings.switches),
        critical_rules=tuple((kind.key, kind.name) for kind in CriticalRule.kinds()),
        criticals=settings.criticals,
    )


def _switch_label(switch: type[Rule]) -> str:
    return f"{switch.name} (with {switch.option_of.name})" if switch.option_of else switch.name


@cache
def _weapons_offered() -> tuple[tuple[str, Options], ...]:
    """Each weapon that does damage by rules that the app knows."""
    weapons = [found for found in ITEMS.values() if isinstance(found, Weapon) and found.damage and not found.by_hand]
    offered = [
        weapon
        for weapon in weapons
        if not weapon.is_defensive and weapon.behavior != "array" and "one-shot" not in weapon.traits
    ]
    return (
        ("Inner Sphere", tuple((weapon.key, weapon.name) for weapon in offered if not weapon.clan)),
        ("Clan", tuple((weapon.key, f"Clan {weapon.name}") for weapon in offered if weapon.clan)),
    )
