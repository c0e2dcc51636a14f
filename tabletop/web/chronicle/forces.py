"""A force in the chronicle: its contracts, its roster, its pilots and its fallen."""

from collections.abc import Mapping

from rules.campaign.contracts.book import TERM_NAMES, in_words
from rules.campaign.contracts.service import ENDINGS
from rules.campaign.prices import prices_of
from rules.campaign.repairs import is_dead
from rules.campaign.roster import roster
from rules.core.contracts import Contract, Track
from rules.core.table import Force
from rules.core.unit import Pilot
from rules.core.wording import counted, signed
from tabletop.web.campaign.lines import UnitLine, unit_line_of
from tabletop.web.campaign.money import Balance, balance_worth_showing
from tabletop.web.careers.dossier import Dossier, dossier_of, fallen_of
from tabletop.web.careers.panels import career_url
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit


class ContractEntry(ViewModel):
    title: str
    service: str
    terms: str
    tracks: tuple[str, ...]


class PilotEntry(ViewModel):
    dossier: Dossier
    whereabouts: str
    url: str


class ForceEntry(ViewModel):
    number: int
    name: str
    standing: str
    balance: Balance | None
    contracts: tuple[ContractEntry, ...]
    units: tuple[UnitLine, ...]
    pilots: tuple[PilotEntry, ...]
    fallen: tuple[PilotEntry, ...]


def force_entry_of(visit: Visit, force: Force, balance: int, battles: Mapping[int, str]) -> ForceEntry:
    def entry(seat: str, pilot: Pilot, whereabouts: str) -> PilotEntry:
        return PilotEntry(dossier_of(visit, pilot, battles), whereabouts, career_url(visit, force.number, seat))

    units = roster(visit.table, force.number)
    living = [(f"unit:{unit.number}", unit.pilot, unit.name) for unit in units]
    living += [(f"spare:{place}", pilot, "No unit") for place, pilot in enumerate(force.spare_pilots)]
    contracts = [*force.past_contracts, *([force.contract] if force.contract else [])]
    reputation = f" · reputation {force.reputation}".replace("-", "−") if contracts else ""
    return ForceEntry(
        number=force.number,
        name=force.name,
        standing="The GM's" if force.gms else f"Month {force.month}{reputation}",
        balance=None if force.gms else balance_worth_showing(balance, prices_of(visit.table)),
        contracts=tuple(map(_contract_entry, contracts)),
        units=tuple(unit_line_of(visit.game, unit) for unit in units),
        pilots=tuple(entry(seat, pilot, at) for seat, pilot, at in living if pilot.full_name and not is_dead(pilot)),
        fallen=tuple(entry(seat, each.pilot, f"Fell in {each.name}") for seat, each in fallen_of(visit, force).items()),
    )


def _contract_entry(contract: Contract) -> ContractEntry:
    if contract.ending:
        service = f"{counted(contract.months_served, 'month')} from month {contract.began}, at scale {contract.scale}."
        service += f" It {ENDINGS[contract.ending]}: reputation {signed(contract.reputation)}."
    else:
        service = f"In month {contract.month} of {len(contract.offer.calendar)}, at scale {contract.scale}."
    terms = " · ".join(f"{TERM_NAMES[term]}: {text}" for term, text in in_words(contract.terms).items())
    return ContractEntry(contract.title, service, terms, tuple(map(_track_in_words, contract.tracks)))


def _track_in_words(track: Track) -> str:
    result = {True: ", won", False: ", not won", None: ""}[track.won]
    return f"Month {track.month}: {track.name}{result}"
