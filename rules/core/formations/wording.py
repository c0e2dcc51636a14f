"""A bonus in a player's words."""

from rules.core.formations.shares import Share, shares_of
from rules.core.formations.tactics import TACTICS
from rules.core.pilots.abilities import read_ability
from rules.core.wording import counted, listed

TERRAIN_MASTER = "tm_"  # how the key of each begins


def name_of(ability: str) -> str:
    return TACTICS[ability].name if ability in TACTICS else read_ability(ability).title


def bonus_in_words(key: str, game: str) -> str:
    """That of a type of formation."""
    return " ".join(share_in_words(share, game) for share in shares_of(key, game)) or "It has no bonus in this game."


def share_in_words(share: Share, game: str) -> str:
    if share.copies:
        most = "one for every two units that have them there" if game == "classic" else "for half its units"
        return f"It copies the abilities of one other formation, {most}, but never Tactical Genius."
    if share.pool:
        held = read_ability(share.abilities[0])
        uses = f"a use for each unit, and {share.pool} more" if share.pool_per_unit else f"{share.pool} uses"
        most = f", at most {held.points} to a unit" if held.key == "lucky" else ""
        return f"Its units share {held.ability.name}: {uses}{most}."
    words = f"{_who(share, game)}: {_what(share)}."
    words = f"Each turn, {words}" if share.each_turn else words[0].upper() + words[1:]
    explained = [TACTICS[key].text for key in share.abilities if key in TACTICS and not TACTICS[key].shares]
    instead = ["One who has it already gives +1 initiative."] if share.if_held else []
    return " ".join(filter(None, [words, *explained, *instead, share.note]))


def _who(share: Share, game: str) -> str:
    if share.commander:
        return "its commander"
    holders = share.holders_in(game)
    who = counted(holders, "unit") if isinstance(holders, int) else holders
    if share.apart_from is not None:
        return "the others" if holders == "all" else f"besides, {who}"
    return f"{'any' if share.chosen else 'every'} unit{share.only.words(game)}" if holders == "all" else who


def _what(share: Share) -> str:
    if share.any_ability:
        return "any one pilot ability"
    names = ["a Terrain Master" if key.startswith(TERRAIN_MASTER) else name_of(key) for key in share.abilities]
    words = listed(list(dict.fromkeys(names)), "or")
    return f"{words}, the same for all" if share.same and len(names) > 1 else words
