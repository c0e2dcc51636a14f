"""The Point Value of a card at Skill 4, from its figures alone. Alpha Strike Companion, as its errata leave it."""

import re

from rules.alpha_strike.abilities import Ability
from rules.alpha_strike.design import MOST_PIPS, CardDesign, Family
from rules.alpha_strike.values import JUMP, NO_DAMAGE, Profile, nearest, tmm_for
from rules.core.errors import Refused
from rules.core.value import Step, Valuation

# What an ability adds to offence, for each one that the unit has
OFFENCE = {
    "TSM": 1, "MEL": 0.5, "TAG": 0.5, "LTAG": 0.25, "ECS": 0.25,
    "SNARC": 1, "INARC": 1, "CNARC": 0.5, "MDS": 1, "MTAS": 1, "BTAS": 0.25, "BOMB": 1, "TSEMP": 5,
}  # fmt: skip
MOST_FOR_ONE_SHOT_TSEMP = 5
ARTILLERY = {
    "TC": 3, "T": 6, "SC": 6, "BA": 6, "AIS": 12, "AC": 12, "S": 12, "LTC": 12, "LT": 27,
    "CM5": 30, "CM7": 54, "CM9": 72, "CM12": 93,
}  # fmt: skip
BLANKET = {"VRT": 0.1, "ATAC": 0.1, "SHLD": -0.1, "BFC": -0.1}
NO_FIRE_CONTROL = -0.2

DEFENCE = {"AMS": 1, "RAMS": 1.25, "ABA": 0.5, "FR": 0.5}
DEFENCE_BY_ARMOR = {"RCA": 1, "SHLD": 1, "BHJ2": 1, "BHJ3": 1.5, "BRA": 0.75, "IRA": 0.5}  # for each 3 points
VEHICLE_ARMOR = {"t": 1.8, "n": 1.8, "s": 1.8, "h": 1.7, "w": 1.7, "v": 1.5, "g": 1.5}  # any other armour is worth 2

NETWORKS = ("C3S", "C3M", "C3BSS", "C3BSM", "C3I", "C3EM", "NC3", "NOVA")
NO_BRAWLERS = (*NETWORKS, "C3RS", "BT", "ECM", "AECM", "MEC", "XMEC")
FORCE_BONUS = {"AECM": 3, "ECM": 2, "BH": 2, "RCN": 2, "TRN": 2, "C3RS": 2, "PRB": 1, "LPRB": 1, "LECM": 0.5}

_PIECES = re.compile(r"ART([A-Z0-9]+)-([0-9]{1,3})")
_LAM_MOVES = re.compile(r"\((?:([0-9]{1,3})\D*/)?([0-9]{1,3})a\)", re.IGNORECASE)


def point_value(card: CardDesign) -> int:
    """Raises `Refused` for a large craft or a structure, which other rules price."""
    valuation = value_card(card)
    if valuation.points is None:
        raise Refused(valuation.obstacle)
    return valuation.points


def value_card(card: CardDesign) -> Valuation:
    if card.family in (Family.LARGE_CRAFT, Family.STRUCTURE):
        return Valuation(obstacle=f"The Point Value of this type of unit ({card.type_name}) is not worked out.")
    pricing = _Pricing(card)
    offence = pricing.offence()
    defence = pricing.fighter_defence() if card.is_aerospace else pricing.ground_defence()
    subtotal = offence + defence
    extras = [Step("Force bonus", pricing.force_bonus(), note="for abilities that help other units")]
    if pricing.has(*NETWORKS):
        extras.append(Step("C3", _to_the_half(subtotal * 0.05), note="5% of offence and defence"))
    if not card.is_aerospace:
        discount = _to_the_half(subtotal * pricing.brawler_discount())
        extras.append(Step("Agile", _to_the_half(pricing.agility()), note="damage at a high TMM"))
        extras.append(Step("Brawler", -discount, note="slow, with little reach"))
    points = max(1, nearest(subtotal + sum(step.figure for step in extras)))
    working = (
        Step("Offence", offence, note="damage, size, overheat and abilities"),
        Step("Defence", defence, note="movement, armour, structure and abilities"),
        *(step for step in extras if step.figure),
        Step("Point Value", points, "="),
    )
    return Valuation(points, working)


def _to_the_half(figure: float) -> float:
    return nearest(figure * 2) / 2


class _Pricing:
    """The parts of one card's price. What a turret holds is not counted again."""

    def __init__(self, card: CardDesign) -> None:
        self.card = card
        self.abilities: dict[str, Ability] = {ability.name: ability for ability in card.printed_abilities}
        self.tmm = tmm_for(card.moves[0].inches)
        self.airmech_move, self.lam_thrust = self._lam_moves()
        self.top_move = max(self.airmech_move, *(move.inches for move in card.moves))

    def has(self, *names: str) -> bool:
        return not self.abilities.keys().isdisjoint(names)

    def rating(self, name: str) -> int:
        """A card may leave out a figure of 1."""
        return min(self.abilities[name].rating or 1, MOST_PIPS) if name in self.abilities else 0

    def damage_of(self, name: str) -> Profile:
        return self.abilities[name].damage if name in self.abilities else NO_DAMAGE

    def worth(self, table: dict[str, float]) -> float:
        return sum(table[name] for name in self.abilities if name in table)

    def _lam_moves(self) -> tuple[int, int]:
        ability = self.abilities.get("LAM") or self.abilities.get("BIM")
        found = _LAM_MOVES.search(ability.text.replace(" ", "")) if ability else None
        return (int(found[1] or 0), int(found[2])) if found else (0, 0)

    def offence(self) -> float:
        card = self.card
        short, medium, long, _ = (
            own + torpedo for own, torpedo in zip(card.profile, self.damage_of("TOR"), strict=True)
        )
        offence = short + 2 * medium + long + self._special_weapons() + self._artillery()
        if card.overheat:
            overheat = 0.5 + 0.5 * card.overheat
            offence += overheat if medium or long else overheat / 2
        if card.family in (Family.MECH, Family.PROTOMECH):
            offence += card.size / 2
        blanket = 1 + self.worth(BLANKET)
        if card.unit_type in ("SV", "IM") and not self.has("AFC", "BFC"):
            blanket += NO_FIRE_CONTROL
        return offence * blanket

    def _special_weapons(self) -> float:
        card, heat = self.card, self.damage_of("HT")
        worth = sum(OFFENCE[name] * self.rating(name) for name in self.abilities if name in OFFENCE)
        worth += min(self.rating("TSEMP-O"), MOST_FOR_ONE_SHOT_TSEMP)
        worth += self.damage_of("IF")[0] + self.damage_of("IATM")[2] + max(heat)
        if heat[1]:
            worth += 0.5
        if self.has("OVL"):
            worth += 0.25 * card.overheat
        if self.has("RHS") and self.has("OVL"):
            worth += 1
        elif self.has("RHS"):
            worth += 0.5 if card.overheat else 0.25
        if self.has("BT"):
            worth += card.size if card.is_aerospace else self.top_move * card.size / 2
        return worth

    def _artillery(self) -> float:
        if not self.has("ART"):
            return 0
        texts = (ability.text.upper().replace(" ", "") for ability in self.card.printed_abilities)
        pieces = (_PIECES.fullmatch(text) for text in texts)
        return sum(ARTILLERY.get(piece[1], 0) * int(piece[2]) for piece in pieces if piece)

    def ground_defence(self) -> float:
        card = self.card
        defence = self.top_move / 8 + self.lam_thrust / 4 + self.worth(DEFENCE)
        defence += self._special_armor(self.worth(DEFENCE_BY_ARMOR))
        if self._jumps():
            defence += 0.5
        if self.lam_thrust >= 10:
            defence += 1
        if self.has("CR") and card.structure >= 3:
            defence += 0.25
        if self.has("ARM") and card.structure >= 2:
            defence += 0.5
        armor = 2.0
        if card.family is Family.VEHICLE:
            armor = VEHICLE_ARMOR.get(card.motive, armor) + (0.1 if self.has("ARS") else 0)
        structure = 2.0 if card.family is Family.INFANTRY else 1.0
        if card.unit_type == "IM" or self.has("BAR"):
            structure = 0.5
        integrity = card.armor * armor * self._armor_share() + card.structure * structure
        return defence + _to_the_half(integrity * _defence_factor(self._ground_rating()))

    def fighter_defence(self) -> float:
        card, thrust = self.card, self.card.moves[0].inches
        defence = 4 + thrust / 4 + self.rating("PNT")
        if self.has("RCA"):
            defence += self._special_armor(DEFENCE_BY_ARMOR["RCA"])
        if thrust >= 7:
            defence += 1 if thrust >= 10 else 0.5
        if self.has("STL"):
            defence += 2
        armor = min(1.3 + 0.1 * (card.threshold or 0), 1.9) * self._armor_share()
        return defence + _to_the_half((card.armor * armor + card.structure) * _defence_factor(2))

    def _jumps(self) -> bool:
        return any(move.letter == JUMP for move in self.card.moves)

    def _armor_share(self) -> float:
        return 0.5 if self.has("BAR") else 1

    def _special_armor(self, worth: float) -> float:
        return worth * (self.card.armor // 3) * self._armor_share()

    def _ground_rating(self) -> float:
        """How hard it is to hit."""
        card = self.card
        rating: float = self.tmm
        is_unarmed = not any(card.profile) and not self.has("ART", "TSEMP", "TSEMP-O")
        if self._jumps() and (card.family is Family.INFANTRY or is_unarmed):
            rating += 1
        if self.has("MAS", "LMAS"):
            rating = max(rating, 3 if self.has("MAS") else 2)
        if card.unit_type in ("BA", "PM"):
            rating += 1
        if card.family is not Family.MECH and any(move.letter[:1] in ("v", "g") for move in card.moves):
            rating += 1
        if self.has("STL"):
            rating += 1
        if self.has("LG", "VLG", "SLG"):
            rating -= 1
        return rating + self._burst_of_speed()

    def _burst_of_speed(self) -> float:
        return (self.rating("JMPS") + self.rating("SUBS")) / 2

    def agility(self) -> float:
        short, medium, *_ = self.card.profile
        tmm = self.tmm + self._burst_of_speed()
        if medium:
            return max(0, tmm - 1) * medium
        return (tmm - 2) * short if self.tmm >= 3 else 0

    def brawler_discount(self) -> float:
        """The share that comes off a slow unit with no reach."""
        short, medium, long, _ = self.card.profile
        is_carried = 0 < self.rating("CAR") <= 8
        if long or not short or self.top_move < 2 or is_carried or self.has("ART", *NO_BRAWLERS):
            return 0
        if self.top_move <= 5:
            return 0.25 if medium else 0.5
        return 0.25 if self.top_move <= 10 and not medium else 0

    def force_bonus(self) -> float:
        headquarters = self.rating("MHQ")
        return self.worth(FORCE_BONUS) + (headquarters if headquarters <= 4 else 4 + 0.2 * headquarters)


def _defence_factor(rating: float) -> float:
    return 1 + rating * (0.1 if rating <= 2 else 0.25)
