"""What surrounds every page of a game: the top bar, the tabs, and any dice that are awaited."""

from msgspec.structs import replace

from rules.core.declared_fire import outstanding
from rules.core.orders.dice import REAL_ROLLS
from rules.core.phase import Phase
from rules.core.seats import is_shared, places_in, real_rolls_of
from rules.core.table import Force, RealRolls, Table
from tabletop.play.seen import moment_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.games import Tab
from tabletop.web.goes import Call, DoneButton, call_of, done_button_of, is_conducted
from tabletop.web.help.guide import Guide, guide_of
from tabletop.web.keypad import Asking, Waiting, asking_of, waiting_of
from tabletop.web.scenario.bar import ScoreBar, has_scenario, score_bar_of
from tabletop.web.seats.bar import SeatBar, seat_bar_of
from tabletop.web.visit import Visit

PHASE_ENDINGS = {Phase.INITIATIVE: "Roll initiative", Phase.END: "Next turn"}


class Onward(ViewModel):
    """The GM's button that ends the phase, or with no phases, the turn."""

    label: str
    turn: int
    phase: Phase | None


class TopBar(Fragment):
    template = "shared/frame/top_bar.html"

    moment: str  # sent back with every tap
    above: str
    heading: str
    in_play: bool = False
    is_phase: bool = False  # the heading names one
    onward: Onward | None = None
    call: Call | None = None
    turn_url: str = ""
    done: DoneButton | None = None


class Link(ViewModel):
    label: str
    url: str


class TabLink(Link):
    icon: str
    is_current: bool


class DiceSwitch(ViewModel):
    """For the macro `dice_switch` of shared/widgets.html."""

    force: int
    seat: int | None  # none for the whole force
    whose: str
    real_rolls: RealRolls | None
    choices: tuple[tuple[str, str], ...] = tuple((key, words.capitalize()) for key, words in REAL_ROLLS.items())

    @property
    def chooser(self) -> dict[str, int]:
        """The fields of an order that say whose dice they are."""
        return {"force": self.force} if self.seat is None else {"force": self.force, "seat": self.seat}


class Tabs(Fragment):
    template = "shared/frame/tabs.html"

    tabs: tuple[TabLink, ...]
    more: tuple[Link, ...]
    dice_switches: tuple[DiceSwitch, ...]


class Frame(ViewModel):
    top_bar: TopBar
    tabs: Tabs
    seat_bar: SeatBar
    score_bar: ScoreBar | None
    guide: Guide | None
    waiting: Waiting
    asking: Asking


def frame_of(visit: Visit, tab: Tab | None) -> Frame:
    return Frame(
        _top_bar(visit),
        _tabs(visit, tab),
        seat_bar_of(visit),
        score_bar_of(visit),
        guide_of(visit),
        waiting_of(visit),
        asking_of(visit),
    )


def without_a_seat(frame: Frame) -> Frame:
    """For a newcomer, who is taken for the force's first player until they have joined."""
    return replace(
        frame,
        top_bar=replace(frame.top_bar, call=None, done=None, above=frame.top_bar.above.removesuffix(" ·")),
        tabs=replace(frame.tabs, dice_switches=()),
        seat_bar=SeatBar(),
        waiting=Waiting(()),
        asking=Asking(),
    )


def dice_switch_of(visit: Visit, force: Force) -> DiceSwitch:
    """A player of a shared force chooses for themselves alone."""
    place = visit.place
    if place is None or place.force != force.number:
        throwing = (real_rolls_of(force, each.seat) for each in places_in(force))
        return DiceSwitch(force.number, None, force.name, next(filter(None, throwing), None))
    seat, whose = (place.seat, "me") if is_shared(force) else (None, force.name)
    return DiceSwitch(force.number, seat, whose, real_rolls_of(force, place.seat))


def _top_bar(visit: Visit) -> TopBar:
    table = visit.table
    if visit.battle is None:
        return TopBar(moment_of(visit.campaign, None), table.game.name, visit.campaign.name)
    battle = table.battle
    moment = moment_of(visit.campaign, battle)
    if battle.over:
        return TopBar(moment, "Battle over", battle.name)
    if visit.campaign.is_saved_force:
        return TopBar(moment, f"Saved force · {table.game.name}", visit.campaign.name)
    if not visit.pages.has_units:
        return TopBar(moment, table.game.name, battle.name)
    call, has_phases = call_of(visit), is_conducted(visit)
    return TopBar(
        moment=moment,
        above=f"Turn {battle.turn} ·" if call else f"Turn {battle.turn} · {battle.name}",
        heading=table.phase_name if battle.phased else "Free play",
        is_phase=battle.phased,
        in_play=True,
        onward=_onward(table) if visit.viewer.is_gm else None,
        call=call,
        turn_url=visit.url("this_turn") if has_phases else "",
        done=done_button_of(visit, visit.place) if has_phases and visit.place else None,
    )


def _onward(table: Table) -> Onward:
    battle = table.battle
    if not battle.phased:
        return Onward("End turn", battle.turn, None)
    if outstanding(table):
        return Onward("Resolve fire", battle.turn, battle.phase)
    return Onward(PHASE_ENDINGS.get(battle.phase, "End phase"), battle.turn, battle.phase)


def _tabs(visit: Visit, current: Tab | None) -> Tabs:
    tabs = visit.pages.campaign_tabs if visit.battle is None else visit.pages.battle_tabs
    offered = [tab for tab in tabs if tab is not Tab.MUSTER or visit.is_open]
    throws_dice = visit.battle is not None and visit.is_open and not visit.campaign.is_saved_force
    forces = visit.table.forces.values() if throws_dice else ()
    return Tabs(
        tabs=tuple(TabLink(tab.label, visit.url(tab.page), tab.icon, tab is current) for tab in offered),
        more=tuple(_more(visit)),
        dice_switches=tuple(dice_switch_of(visit, force) for force in forces if visit.viewer.commands(force.number)),
    )


def _more(visit: Visit) -> list[Link]:
    if visit.campaign.is_saved_force:
        return [Link("Import and export", visit.url("force_list")), Link("Rules in force", visit.url("rules"))]
    share = Link("Share links", visit.url("share"))
    if not visit.pages.has_units:
        return [share]
    print_out = Link("Print", visit.url("print"))
    players = Link("Players", visit.url("players"))
    if visit.battle is None:
        return [share, players, print_out]
    links = [
        *(Link(label, visit.url(page)) for page, label in visit.pages.further_pages),
        Link("Rules in force", visit.url("rules")),
        Link("Conditions", visit.url("conditions")),
        Link("Battle report", visit.url("report")),
        Link("Table display", visit.url("display")),
        share,
        players,
        print_out,
    ]
    if has_scenario(visit) or (visit.viewer.is_gm and visit.is_open):
        links.insert(0, Link("Scenario", visit.url("scenario")))
    if visit.campaign.ongoing:
        links.append(Link("Campaign", visit.campaign_url("campaign")))
    elif visit.viewer.is_gm:
        links.append(Link("Save, or go on as a campaign", visit.campaign_url("campaign")))
    return links
