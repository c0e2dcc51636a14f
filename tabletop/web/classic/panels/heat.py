"""A 'Mech's heat: where it is on the scale, and where this turn will leave it."""

from rules.classic.heat import TOP_OF_SCALE, HeatEffects
from rules.classic.mech import heat_phase
from rules.classic.mech.unit import Mech
from rules.core.log import Modifier
from tabletop.web.classic.panels.parts import Readout
from tabletop.web.fragments import Fragment, ViewModel


def _new_at(level: int) -> tuple[str, ...]:
    before = HeatEffects.at(level - 1).phrases
    return tuple(phrase for phrase in HeatEffects.at(level).phrases if phrase not in before)


HEAT_LEVELS = range(TOP_OF_SCALE + 1)
HEAT_STEPS = {level: _new_at(level) for level in HEAT_LEVELS if _new_at(level)}


class HeatScale(Fragment):
    template = "classic/kinds/mech/heat_scale.html"

    unit: int
    heat: int
    levels: range
    steps: tuple[int, ...]  # the levels at which something worsens
    may_mark: bool


class HeatTable(Fragment):
    template = "classic/kinds/mech/heat_table.html"

    steps: tuple[tuple[int, tuple[str, ...]], ...]


class Forecast(ViewModel):
    level: int
    sources: tuple[Modifier, ...]
    effects: tuple[str, ...]


class HeatPanel(Fragment):
    template = "classic/kinds/mech/heat.html"

    heat: int
    sheds: int
    scale: HeatScale
    effects: tuple[str, ...]
    forecast: Forecast | None
    table: HeatTable


def heat_readout(mech: Mech) -> Readout:
    forecast = mech.heat_forecast()
    value = str(mech.heat) if forecast.level == mech.heat else f"{mech.heat}→{forecast.level}"
    if forecast.effects.is_dangerous:
        return Readout("Heat", value, "bad")
    is_felt = forecast.effects.phrases or heat_phase.effects_at(mech, mech.heat).phrases
    return Readout("Heat", value, "warning" if is_felt else "")


def heat_panel_of(mech: Mech, may_mark: bool) -> HeatPanel:
    forecast = mech.heat_forecast()
    is_changing = forecast.gained or forecast.level != mech.heat
    return HeatPanel(
        heat=mech.heat,
        sheds=forecast.shed,
        scale=HeatScale(mech.number, mech.heat, HEAT_LEVELS, tuple(HEAT_STEPS), may_mark),
        effects=tuple(heat_phase.effects_at(mech, mech.heat).phrases),
        forecast=Forecast(forecast.level, forecast.sources, tuple(forecast.effects.phrases)) if is_changing else None,
        table=HeatTable(tuple(HEAT_STEPS.items())),
    )
