"""A card on its own page, where every box can be marked by hand."""

from rules.alpha_strike.criticals import possible_criticals
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.phase import Phase
from tabletop.web.alpha_strike import face
from tabletop.web.alpha_strike.turn_buttons import MoveButtons, TurnButtons, move_buttons_of, turn_buttons_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class Pip(ViewModel):
    state: str  # whole, fresh or gone
    is_marked: bool
    left_after_tap: int


class TrackBoxes(Fragment):
    template = "alpha_strike/card/track.html"

    unit: int
    track: face.Track
    pips: tuple[Pip, ...]  # none for a track that is too long to draw


class HeatBoxes(Fragment):
    template = "alpha_strike/card/heat.html"

    unit: int
    heat: face.Heat
    marks: str  # by level


class CriticalBox(ViewModel):
    key: str
    label: str
    hits: int


class CriticalBoxes(Fragment):
    template = "alpha_strike/card/criticals.html"

    unit: int
    boxes: tuple[CriticalBox, ...]
    batteries: tuple[str, ...]


class OwnCard(Fragment):
    template = "alpha_strike/card/card.html"

    unit: int
    classes: str
    head: face.Head
    figures: face.Figures
    may_mark: bool
    tracks: tuple[TrackBoxes, ...]
    heat: HeatBoxes | None
    criticals: CriticalBoxes | None
    troubles: tuple[face.Chip, ...]
    late_move: MoveButtons | None  # to correct its move during the Combat Phase
    turn_buttons: TurnButtons


def own_card_of(visit: Visit, unit: AlphaStrikeUnit) -> OwnCard:
    table, heat, may_mark = visit.table, face.heat_of(unit), visit.may_play(unit)
    in_combat = table.battle.phased and table.battle.phase is Phase.COMBAT
    return OwnCard(
        unit=unit.number,
        classes=face.classes_of(unit),
        head=face.head_of(unit),
        figures=face.figures_of(unit, table.rules),
        may_mark=may_mark,
        tracks=tuple(TrackBoxes(unit.number, track, _pips(track)) for track in face.tracks_of(unit) if track.printed),
        heat=HeatBoxes(unit.number, heat, face.HEAT_MARKS) if heat else None,
        criticals=_critical_boxes(unit),
        troubles=face.troubles_of(unit, table),
        late_move=move_buttons_of(unit, table.rules) if may_mark and in_combat else None,
        turn_buttons=turn_buttons_of(visit, unit),
    )


def _pips(track: face.Track) -> tuple[Pip, ...]:
    return tuple(_pip(track, place) for place in range(1, track.printed + 1)) if track.is_drawn else ()


def _pip(track: face.Track, place: int) -> Pip:
    """A tap marks a pip and all that follow it, or rubs out its mark and all before it."""
    if place <= track.left:
        return Pip("whole", is_marked=False, left_after_tap=place - 1)
    return Pip("fresh" if place <= track.settled else "gone", is_marked=True, left_after_tap=place)


def _critical_boxes(unit: AlphaStrikeUnit) -> CriticalBoxes | None:
    possible = possible_criticals(unit.design)
    if not possible:
        return None
    boxes = tuple(CriticalBox(hit.value, hit.label, unit.card.criticals.count(hit)) for hit in possible)
    return CriticalBoxes(unit.number, boxes, tuple(battery.name for battery in unit.design.batteries))
