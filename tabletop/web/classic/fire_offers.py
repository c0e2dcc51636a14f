"""The weapons on the Classic attack form, a line to each."""

from collections import Counter, defaultdict

from rules.classic.odds.volley import planned_odds
from rules.classic.weapons.form import Offer
from rules.core.log import Modifier
from tabletop.web.attack.parts import Options
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.fragments import Fragment, ViewModel


class Needs(ViewModel):
    number: int
    chance: float
    modifiers: tuple[Modifier, ...]


class WeaponLine(Fragment):
    template = "classic/fire/weapon.html"

    mount: int
    name: str
    problem: str
    is_ticked: bool
    damage: str
    heat: int | None  # None for a unit that tracks none
    needs: Needs | None  # None until the range is picked
    caution: str
    loads: Options  # empty if there is nothing to pick, as are the modes
    load: str
    modes: Options
    mode: str


class Unable(ViewModel):
    """Weapons that cannot fire for one reason, and have no munition or mode that might help."""

    problem: str
    counts: tuple[tuple[str, int], ...]  # by name


class Offers(Fragment):
    template = "classic/fire/offers.html"

    lines: tuple[WeaponLine, ...]
    unable: tuple[Unable, ...]


def offers_of(flow: FireFlow) -> Offers:
    order, _, plan = flow.draft
    picked_ammo = {choice.mount: choice.ammo for choice in order.weapons}
    picked_ammo |= {row.mount: row.ammo for row in flow.typed.rows}
    able = [offer for offer in plan.offers if not offer.shot.problem]
    unable = [offer for offer in plan.offers if offer.shot.problem]
    listed = able + [offer for offer in unable if offer.has_options]
    return Offers(
        lines=tuple(_line(flow, offer, picked_ammo.get(offer.mount, "")) for offer in listed),
        unable=_summed_up([offer for offer in unable if not offer.has_options]),
    )


def _line(flow: FireFlow, offer: Offer, picked_ammo: str) -> WeaponLine:
    order, _, plan = flow.draft
    shot, needs = offer.shot, None
    if order.situation.range is not None and not shot.problem:
        chance = planned_odds(flow.table.rules, shot).to_hit
        needs = Needs(shot.target_number, float(chance), tuple(shot.salvo.modifiers))
    return WeaponLine(
        mount=offer.mount,
        name=shot.salvo.name,
        problem=shot.problem,
        is_ticked=offer.ticked,
        damage=str(shot.salvo.full_damage),
        heat=shot.heat if plan.heat else None,
        needs=needs,
        caution=offer.caution,
        loads=_loads(offer, picked_ammo),
        load=picked_ammo,
        modes=tuple(offer.modes.items()),
        mode=shot.mode,
    )


def _loads(offer: Offer, picked_ammo: str) -> Options:
    if len(offer.loads) < 2:
        return ()
    automatic = "Automatic" if picked_ammo else f"Automatic: {offer.shot.load.name}"
    return ("", automatic), *((load.key, f"{load.name}: {load.rounds} left") for load in offer.loads)


def _summed_up(offers: list[Offer]) -> tuple[Unable, ...]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for offer in offers:
        names[offer.shot.problem].append(offer.shot.salvo.name)
    return tuple(
        Unable(problem, tuple(Counter(sorted(names[problem], key=str.lower)).items()))
        for problem in sorted(names, key=str.lower)
    )
