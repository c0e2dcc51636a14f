"""The weapons on the Classic attack form, a line to each kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.classic.odds.volley import planned_odds
from rules.classic.weapons.form import Offer
from rules.classic.weapons.situation import Choice
from rules.core.log import Modifier
from tabletop.web.attack.parts import Options
from tabletop.web.classic.fire_flow import FireFlow, Row
from tabletop.web.fragments import Fragment, ViewModel


class Needs(ViewModel):
    number: int
    chance: float


class Gun(ViewModel):
    mount: int
    name: str
    place: str
    is_ticked: bool
    loads: Options  # empty if there is nothing to pick, as are the modes
    load: str
    modes: Options
    mode: str


class WeaponLine(Fragment):
    """Weapons of one kind that need the same roll."""

    template = "classic/fire/weapon.html"

    name: str
    guns: tuple[Gun, ...]
    problem: str
    damage: str
    heat: str  # blank for a unit that tracks none
    needs: Needs | None  # None until the range is picked
    modifiers: tuple[Modifier, ...]  # beyond those that every line has
    caution: str


class Unable(ViewModel):
    """Weapons that cannot fire for one reason, and have no munition or mode that might help."""

    problem: str
    counts: tuple[tuple[str, int], ...]  # by name


class Offers(Fragment):
    template = "classic/fire/offers.html"

    lines: tuple[WeaponLine, ...]
    unable: tuple[Unable, ...]


def shared_working(flow: FireFlow) -> tuple[Modifier, ...]:
    """The modifiers that every weapon has, which the form gives once. The range bracket stays with each weapon."""
    workings = [offer.shot.salvo.modifiers for offer in flow.draft.plan.offers if not offer.shot.problem]
    first = workings[0] if workings else ()
    return tuple(each for each in first if "range" not in each.reason and all(each in other for other in workings))


def offers_of(flow: FireFlow) -> Offers:
    offers, weapons = flow.draft.plan.offers, flow.attacker.design.weapons
    able = [offer for offer in offers if not offer.shot.problem]
    unable = [offer for offer in offers if offer.shot.problem]
    alike: defaultdict[object, list[Offer]] = defaultdict(list)
    for offer in able + [offer for offer in unable if offer.has_options]:
        alike[weapons[offer.mount].name, offer.shot.salvo.modifiers, offer.shot.problem, offer.caution].append(offer)
    shared = shared_working(flow)
    return Offers(
        lines=tuple(_line(flow, group, shared) for group in alike.values()),
        unable=_summed_up([offer for offer in unable if not offer.has_options]),
    )


def _line(flow: FireFlow, offers: list[Offer], shared: tuple[Modifier, ...]) -> WeaponLine:
    order, _, plan = flow.draft
    shot, needs = offers[0].shot, None
    if order.situation.range is not None and not shot.problem:
        needs = Needs(shot.target_number, float(planned_odds(flow.table.rules, shot).to_hit))
    return WeaponLine(
        name=flow.attacker.design.weapons[offers[0].mount].name,
        guns=tuple(_gun(flow, offer) for offer in offers),
        problem=shot.problem,
        damage=_each(offer.shot.salvo.full_damage for offer in offers),
        heat=_each(offer.shot.heat for offer in offers) if plan.heat else "",
        needs=needs,
        modifiers=tuple(each for each in shot.salvo.modifiers if each not in shared) if needs else (),
        caution=offers[0].caution,
    )


def _each(figures: Iterable[int]) -> str:
    """Like weapons differ only if their ammunition or their modes do."""
    return "/".join(str(figure) for figure in dict.fromkeys(figures))


def _gun(flow: FireFlow, offer: Offer) -> Gun:
    picks: tuple[Row | Choice, ...] = (*flow.typed.rows, *flow.draft.order.weapons)
    picked_ammo = next((pick.ammo for pick in picks if pick.mount == offer.mount), "")
    design = flow.attacker.design
    location = design.mounts[offer.mount].location
    return Gun(
        mount=offer.mount,
        name=offer.shot.salvo.name,
        place=location if len(design.locations) > 1 and location else "Fire",
        is_ticked=offer.ticked,
        loads=_loads(offer, picked_ammo),
        load=picked_ammo,
        modes=tuple(offer.modes.items()),
        mode=offer.shot.mode,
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
