"""The calculator's page, which is the same with a log and without one."""

from collections.abc import Sequence

from rules.asl.cases import drm_working
from rules.asl.examples import EXAMPLES, Example
from rules.asl.game import FIRER
from rules.asl.odds import ShotOdds, shot_odds
from rules.asl.shot import shots_in
from rules.asl.to_hit import to_hit_working
from rules.core.log import total_of
from rules.core.wording import percent, signed
from tabletop.play.story import Story
from tabletop.web.asl.entries import Entries
from tabletop.web.asl.odds import BeforeTheRoll, Effects, before_the_roll_of, effects_of
from tabletop.web.asl.shots import EarlierShots, Shots, example_shots_of, latest_shot_of
from tabletop.web.asl.situation import SituationForm, situation_form_of
from tabletop.web.forms import NumberField
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import DiceSwitch, dice_switch_of
from tabletop.web.pages import Page
from tabletop.web.stories import log_line_of
from tabletop.web.visit import Visit


class ExampleLink(ViewModel):
    number: int
    name: str
    is_current: bool


class Examples(Fragment):
    """They head the page, or once there is a shot to show there, end it."""

    template = "asl/examples.html"

    id: str
    links: tuple[ExampleLink, ...]


class Trigger(ViewModel):
    after_shot: int  # each shot gets a new form, whose dice are blank
    colored: NumberField
    white: NumberField
    real_dice: DiceSwitch | None  # while it is on, the keypad asks for the dice
    is_repeat: bool
    outlook: str  # empty while the situation is faulty


class Dock(Fragment):
    template = "asl/dock.html"

    trigger: Trigger | None


class CalculatorPage(Page):
    template = "asl/page.html"

    is_log: bool
    examples_above: Examples
    latest: Shots
    before: BeforeTheRoll
    example_shots: Shots
    effects: Effects
    earlier: EarlierShots
    form: SituationForm
    dock: Dock
    examples_below: Examples


def open_page_of(entries: Entries) -> CalculatorPage:
    odds = _odds(entries)
    return _page(entries, odds, _trigger(entries, odds), Shots("latest"), EarlierShots(), is_log=False)


def log_page_of(visit: Visit, entries: Entries, stories: Sequence[Story]) -> CalculatorPage:
    """The `stories` are those of the last few shots, newest first."""
    odds, firer = _odds(entries), visit.table.force(FIRER)
    latest = stories[0] if stories and not entries.example else None
    trigger = _trigger(
        entries,
        odds,
        after_shot=stories[0].action.number if stories else 0,
        real_dice=dice_switch_of(visit, firer) if firer.real_dice else None,
        is_repeat=latest is not None and _repeats(entries, latest),
    )
    return _page(
        entries,
        odds,
        trigger=trigger if visit.is_open else None,
        latest=Shots("latest", (latest_shot_of(visit, latest),) if latest else ()),
        earlier=EarlierShots(tuple(log_line_of(visit, story) for story in stories[1:])),
        is_log=True,
    )


def _page(
    entries: Entries, odds: ShotOdds | None, trigger: Trigger | None, latest: Shots, earlier: EarlierShots, is_log: bool
) -> CalculatorPage:
    example, links = entries.example, _example_links(entries.example)
    return CalculatorPage(
        title="ASL ordnance",
        is_log=is_log,
        examples_above=Examples("examples-above", () if latest.shots else links),
        latest=latest,
        before=before_the_roll_of(entries.form, odds),
        example_shots=Shots("example", example_shots_of(example, may_fire=trigger is not None) if example else ()),
        effects=effects_of(entries.shot, odds),
        earlier=earlier,
        form=situation_form_of(entries.form),
        dock=Dock(trigger),
        examples_below=Examples("examples-below", links if latest.shots else ()),
    )


def _odds(entries: Entries) -> ShotOdds | None:
    return None if entries.form.errors else shot_odds(entries.shot)


def _example_links(current: Example | None) -> tuple[ExampleLink, ...]:
    return tuple(ExampleLink(number, example.name, example is current) for number, example in EXAMPLES.items())


def _repeats(entries: Entries, latest: Story) -> bool:
    return not latest.action.undone and shots_in(latest.entries)[0].situation == entries.shot


def _trigger(
    entries: Entries,
    odds: ShotOdds | None,
    after_shot: int = 0,
    real_dice: DiceSwitch | None = None,
    is_repeat: bool = False,
) -> Trigger:
    outlook = ""
    if odds:
        number, drm = total_of(to_hit_working(entries.shot)), total_of(drm_working(entries.shot))
        outlook = f"TH# {number} · DRM {signed(drm)} · {percent(1 - odds.outcomes['miss'])} hit"
    thrown = entries.thrown
    return Trigger(after_shot, thrown.number("colored"), thrown.number("white"), real_dice, is_repeat, outlook)
