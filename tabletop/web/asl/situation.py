"""The form that describes a shot, a panel at a time. A panel opens when it would hide the message at a faulty field."""

from collections.abc import Mapping

from rules.asl.cases import FIRER_CASES, TARGET_CASES, Case, case_drm, drm_working, excluded_by
from rules.asl.situation import AMMO, MOUNTS, TARGET_TYPES, Situation
from rules.asl.to_hit import to_hit_working
from rules.core.log import total_of
from rules.core.wording import signed
from tabletop.web.forms import Form, NumberField
from tabletop.web.fragments import Fragment, ViewModel


class Menu(ViewModel):
    options: tuple[tuple[str, str], ...]  # each value with its label
    chosen: str


class CaseBox(ViewModel):
    key: str
    letter: str
    name: str
    worth: str
    excludes: tuple[str, ...]
    is_ticked: bool


class TargetPanel(Fragment):
    template = "asl/situation/target.html"

    target_type: Menu
    target_type_error: str
    range: NumberField
    range_in_use: int
    tem: NumberField
    hindrance: NumberField
    targets: NumberField
    first_fire: bool


class GunPanel(Fragment):
    template = "asl/situation/gun.html"

    is_open: bool
    summary: str
    caliber: NumberField
    caliber_in_use: int
    ammo: Menu
    rate_of_fire: NumberField
    rate_in_use: int
    breakdown: NumberField
    breakdown_in_use: int
    barrel: str
    numbers: str
    mount: Menu
    stabilized: bool
    in_cover: bool


class FirerCases(Fragment):
    template = "asl/situation/firer_cases.html"

    is_open: bool
    applying: tuple[str, ...]
    hexspines: NumberField
    leadership: NumberField
    hull_turned: bool
    boxes: tuple[CaseBox, ...]


class TargetCases(Fragment):
    template = "asl/situation/target_cases.html"

    applying: tuple[str, ...]
    boxes: tuple[CaseBox, ...]
    size: int


class CasesFault(Fragment):
    template = "asl/situation/cases_fault.html"

    message: str


class TypedPanel(Fragment):
    template = "asl/situation/typed.html"

    is_open: bool
    modified_to_hit: NumberField
    to_hit_in_use: int
    drm: NumberField
    drm_in_use: int


class SituationForm(ViewModel):
    target: TargetPanel
    gun: GunPanel
    firer_cases: FirerCases
    target_cases: TargetCases
    cases_fault: CasesFault
    typed: TypedPanel


def situation_form_of(form: Form[Situation]) -> SituationForm:
    return SituationForm(
        target=_target_panel(form),
        gun=_gun_panel(form),
        firer_cases=_firer_cases(form),
        target_cases=_target_cases(form.value),
        cases_fault=CasesFault(form.errors.get("cases", "")),
        typed=_typed_panel(form),
    )


def _target_panel(form: Form[Situation]) -> TargetPanel:
    shot = form.value
    return TargetPanel(
        target_type=Menu(tuple(TARGET_TYPES.items()), shot.target_type),
        target_type_error=form.errors.get("target_type", ""),
        range=form.number("range"),
        range_in_use=shot.range,
        tem=form.number("tem"),
        hindrance=form.number("hindrance"),
        targets=form.number("targets"),
        first_fire=shot.first_fire,
    )


def _gun_panel(form: Form[Situation]) -> GunPanel:
    shot = form.value
    return GunPanel(
        is_open=_has_fault(form, "caliber", "rate_of_fire", "breakdown"),
        summary=f"{shot.gun_name}, {AMMO[shot.ammo]}, ROF {shot.rate_of_fire}, B{shot.breakdown}",
        caliber=form.number("caliber"),
        caliber_in_use=shot.caliber,
        ammo=Menu(tuple(AMMO.items()), shot.ammo),
        rate_of_fire=form.number("rate_of_fire"),
        rate_in_use=shot.rate_of_fire,
        breakdown=form.number("breakdown"),
        breakdown_in_use=shot.breakdown,
        barrel=shot.barrel,
        numbers=shot.numbers,
        mount=Menu(tuple(MOUNTS.items()), shot.mount),
        stabilized=shot.stabilized,
        in_cover=shot.in_cover,
    )


def _firer_cases(form: Form[Situation]) -> FirerCases:
    shot = form.value
    return FirerCases(
        is_open=_has_fault(form, "hexspines", "leadership"),
        applying=_applying(shot, FIRER_CASES, also=["A"] if shot.hexspines else []),
        hexspines=form.number("hexspines"),
        leadership=form.number("leadership"),
        hull_turned=shot.hull_turned,
        boxes=_boxes(shot, FIRER_CASES),
    )


def _target_cases(shot: Situation) -> TargetCases:
    applying = _applying(shot, TARGET_CASES, also=["P"] if shot.size else [])
    return TargetCases(applying, _boxes(shot, TARGET_CASES), shot.size)


def _typed_panel(form: Form[Situation]) -> TypedPanel:
    shot = form.value
    is_typed = shot.modified_to_hit is not None or shot.drm is not None
    return TypedPanel(
        is_open=is_typed or _has_fault(form, "modified_to_hit", "drm"),
        modified_to_hit=form.number("modified_to_hit"),
        to_hit_in_use=total_of(to_hit_working(shot)),
        drm=form.number("drm"),
        drm_in_use=total_of(drm_working(shot)),
    )


def _has_fault(form: Form[Situation], *names: str) -> bool:
    return any(name in form.errors for name in names)


def _applying(shot: Situation, cases: Mapping[str, Case], also: list[str]) -> tuple[str, ...]:
    ticked = [key.replace("-", " ") for key in cases if shot.has(key)]
    return tuple(sorted(ticked + also))


def _boxes(shot: Situation, cases: Mapping[str, Case]) -> tuple[CaseBox, ...]:
    boxes = []
    for key, case in cases.items():
        drm = case_drm(shot, key)
        worth = signed(drm) if drm else "low die ×2"
        boxes.append(CaseBox(key, case.letter, case.name, worth, tuple(excluded_by(key)), shot.has(key)))
    return tuple(boxes)
