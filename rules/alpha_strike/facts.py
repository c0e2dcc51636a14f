"""What is true of an attack, in the words that `rules.core.influences` lists."""

from rules.alpha_strike.declarations import Declaration
from rules.alpha_strike.to_hit import own_movement, target_mode
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.core.influences import as_told, facts_among
from rules.core.log import total_of
from rules.core.ruleset import Ruleset


def of_attacker(rules: Ruleset, attacker: AlphaStrikeUnit, mode: Mode | None = None) -> set[str]:
    """`mode` is in place of the one recorded."""
    mode = "standstill" if attacker.is_immobile else mode or attacker.card.turn.mode or "ground"
    design = attacker.design
    holding = {
        "airborne": attacker.is_airborne,
        "aircraft": attacker.is_airborne and design.is_aerospace,
        "hot": attacker.card.heat,
        "jump-modifier": mode == "jump" and total_of(own_movement(rules, attacker, mode)),
    }
    specials = {f"special:{name}" for name in design.abilities}
    return {f"kind:{design.unit_type}", f"moved:{mode}"} | specials | facts_among(holding)


def of_target(said: Declaration, target: AlphaStrikeUnit) -> set[str]:
    return {
        f"target:{target.number}",
        f"target-kind:{target.design.unit_type}",
        f"target-moved:{target_mode(said, target) or 'ground'}",
        f"side:{'rear' if said.rear and target.has_rear else 'front'}",
        *facts_among({"target-airborne": target.is_airborne}),
        *as_told(said.told),
    }
