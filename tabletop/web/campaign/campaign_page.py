"""What the campaign page shows: each force, the battles, and the GM's notes. A one-off game has a shorter page."""

from rules.campaign.contracts.book import BOOKS
from rules.campaign.gms_forces import forces_in_being
from rules.campaign.orders.books import LONGEST_NOTES
from rules.campaign.prices import STARTING_FUNDS, presets_for, prices_of
from rules.campaign.roster import intact, roster
from rules.core.orders.referee import LONGEST_NOTE
from rules.core.table import Force
from rules.core.teams import name_of
from tabletop.storage.history import Fought, battles_of, finished_battles, unsettled
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.lines import PilotLine, UnitLine, pilot_line_of, unit_line_of, with_headings
from tabletop.web.campaign.money import Balance, balance_worth_showing
from tabletop.web.campaign.paging import Pager, page_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.contracts.next_step import NextStep, next_step_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page
from tabletop.web.stories import UndoButton, undo_button_of
from tabletop.web.valuing import Total, total_of
from tabletop.web.visit import Visit

BATTLES_TO_A_PAGE = 5
UNITS_TO_A_FORCE = 24  # a force's own page has them all
WRECKS_TO_A_FORCE = 4
SPARES_TO_A_FORCE = 4
SECRETS_SHOWN = 20  # the log has the rest


class BattleLine(ViewModel):
    name: str
    url: str
    log_url: str
    paper_url: str  # for the GM, while a campaign's battle has yet to be played
    turn: int
    is_over: bool
    winner: str


class BattleList(Fragment):
    template = "campaign/overview/battles.html"

    battles: tuple[BattleLine, ...]
    pager: Pager


class ForceSummary(Fragment):
    template = "campaign/overview/force.html"

    number: int
    name: str
    total: Total | None  # None when too many units are left out to count them
    points_name: str
    month: int
    employer: str
    is_gms: bool
    step: NextStep | None
    contract_url: str  # blank without contracts
    balance: Balance | None
    is_commanded: bool
    unsettled_battle: str | None
    units: tuple[tuple[str, UnitLine], ...]  # each with any heading above it
    more_units: int
    spares: tuple[PilotLine, ...]
    all_spares: int | None  # how many there are, when some are left out
    url: str
    settlement_url: str
    muster_url: str


class Secret(ViewModel):
    text: str
    undo: UndoButton | None


class Notes(Fragment):
    template = "campaign/overview/notes.html"

    text: str
    may_write: bool
    secrets: tuple[Secret, ...]
    longest_text: int = LONGEST_NOTES
    longest_secret: int = LONGEST_NOTE


class Keeping(Fragment):
    """The GM's panel to rename, export or delete the whole game."""

    template = "campaign/overview/keeping.html"

    name: str
    export_url: str
    delete_url: str


class CampaignPage(Page):
    template = "campaign/campaign.html"

    under_way: list[BattleLine]
    chronicle_url: str
    new_battle_url: str  # for the GM
    is_between_battles: bool  # none is under way, every force has settled up, and no contract says what is next
    waits_for_gm: bool
    forces: list[ForceSummary]
    battles: BattleList
    notes: Notes
    keeping: Keeping | None
    latest: LatestAction


class OneOffPage(Page):
    template = "campaign/one_off.html"

    can_go_on: bool  # as a campaign
    is_gm: bool
    presets: dict[str, str]
    books: dict[str, str]
    forces: dict[int, str]
    funds: int
    battles: BattleList
    keeping: Keeping | None


def campaign_page_of(visit: Visit) -> CampaignPage:
    viewer, forces = visit.viewer, forces_in_being(visit.table)
    battles = _battle_list(visit)
    under_way = [battle for battle in battles.battles if not battle.is_over]
    owed = unsettled(visit.campaign, forces)
    funds = visit.balances()
    is_free_play = not under_way and not visit.table.campaign.contract_rules
    return CampaignPage(
        title=visit.campaign.name,
        under_way=under_way,
        chronicle_url=visit.url("chronicle"),
        new_battle_url=visit.url("new_battle") if viewer.is_gm else "",
        is_between_battles=is_free_play and not owed,
        waits_for_gm=viewer.force is not None and is_free_play and viewer.force not in owed,
        forces=[_force_summary(visit, force, funds[force.number], owed.get(force.number)) for force in forces],
        battles=battles,
        notes=_notes(visit),
        keeping=_keeping(visit),
        latest=latest_action_of(visit),
    )


def one_off_page_of(visit: Visit) -> OneOffPage:
    return OneOffPage(
        title=visit.campaign.name,
        can_go_on=visit.pages.has_units,
        is_gm=visit.viewer.is_gm,
        presets={key: preset.name for key, preset in presets_for(visit.game).items()},
        books={key: book.name for key, book in BOOKS.items()} | {"": "None"},
        forces={number: force.name for number, force in visit.table.forces.items()},
        funds=STARTING_FUNDS,
        battles=_battle_list(visit),
        keeping=_keeping(visit),
    )


def _battle_list(visit: Visit) -> BattleList:
    rows, pager = page_of(visit, battles_of(visit.campaign).defer("details"), BATTLES_TO_A_PAGE, "battles")
    fought = finished_battles(visit.campaign, [battle.number for battle in rows])
    may_enter = visit.viewer.is_gm and visit.campaign.ongoing
    lines = []
    for battle in rows:
        won = fought[battle.number].winners if battle.over and battle.winner_number else []
        winners = [force for force in won if force in visit.table.forces]
        is_unplayed = battle.turn == 1 and not battle.over
        lines.append(
            BattleLine(
                name=battle.name,
                url=visit.campaign_url("battle", battle.number),
                log_url=visit.campaign_url("log", battle.number),
                paper_url=visit.campaign_url("paper", battle.number) if is_unplayed and may_enter else "",
                turn=battle.turn,
                is_over=battle.over,
                winner=name_of(visit.table, winners) if winners else "",
            )
        )
    return BattleList(tuple(lines), pager)


def _force_summary(visit: Visit, force: Force, balance: int, owed_for: Fought | None) -> ForceSummary:
    table, game = visit.table, visit.game
    units = roster(table, force.number, UNITS_TO_A_FORCE, WRECKS_TO_A_FORCE)
    left_out = sum(sheet["force"] == force.number for sheet in table.units.stored.values()) - len(units)
    opens_sheets = TERMS[game].has_record_sheets
    spares = force.spare_pilots
    return ForceSummary(
        number=force.number,
        name=force.name,
        total=None if left_out and len(units) >= UNITS_TO_A_FORCE else total_of(game, intact(units)),
        points_name=game.points_name,
        month=force.month,
        employer=force.employer,
        is_gms=bool(force.gms),
        step=next_step_of(visit, force, is_unsettled=owed_for is not None),
        contract_url=visit.url("contract", force.number) if table.campaign.contract_rules and not force.gms else "",
        balance=None if force.gms else balance_worth_showing(balance, prices_of(table)),
        is_commanded=visit.viewer.commands(force.number),
        unsettled_battle=owed_for.name if owed_for else None,
        units=tuple(
            (heading, unit_line_of(game, unit, visit.unit_url(unit) if opens_sheets else ""))
            for heading, unit in with_headings(units)
        ),
        more_units=left_out,
        spares=tuple(pilot_line_of(game, pilot) for pilot in spares[:SPARES_TO_A_FORCE]),
        all_spares=len(spares) if len(spares) > SPARES_TO_A_FORCE else None,
        url=visit.url("force", force.number),
        settlement_url=visit.url("settlement", force.number),
        muster_url=f"{visit.url('muster')}?force={force.number}",
    )


def _notes(visit: Visit) -> Notes:
    text = visit.table.campaign.notes
    if not visit.viewer.is_gm:
        return Notes(text, may_write=False, secrets=())
    stories = visit.stories(visit.actions.filter(secret=True, undone=False)[:SECRETS_SHOWN])
    secrets = tuple(Secret(story.title, undo_button_of(visit, story)) for story in stories)
    return Notes(text, may_write=True, secrets=secrets)


def _keeping(visit: Visit) -> Keeping | None:
    return Keeping(visit.campaign.name, visit.url("export"), visit.url("delete")) if visit.viewer.is_gm else None
