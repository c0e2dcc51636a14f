from typing import NamedTuple

from django.http import HttpResponse

from rules.classic.equipment import ITEMS, Weapon
from rules.core.ruleset import Rule, Ruleset
from rules.house import in_force, rulings
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

WEAPON_NAMES = sorted({item.name for item in ITEMS.values() if isinstance(item, Weapon) and item.damage})


class Topic(NamedTuple):
    alternatives: list[type[Rule]]
    switches: list[type[Rule]]


@game_page
def house_rules(visit: Visit) -> HttpResponse:
    rules = visit.table.rules
    kinds = [kind for kind in Rule.kinds() if kind.game == visit.campaign.game]
    return show(
        visit,
        "table/house_rules.html",
        rules=rules,
        topics=_by_topic(kinds),
        options={kind: [option for option in kinds if option.option_of is kind] for kind in kinds},
        in_force=in_force(rules),
        rulings=list(rulings(rules)),
        may_choose=visit.viewer.is_gm and visit.is_open,
        weapon_names=WEAPON_NAMES,
    )


def _by_topic(kinds: list[type[Rule]]) -> dict[str, Topic]:
    """In the order of the ruleset's fields. An option is shown under its own rule."""
    topics: dict[str, Topic] = {}
    for kind in sorted(kinds, key=lambda kind: Ruleset.__struct_fields__.index(kind.slot or kind.key)):
        if kind.option_of is None:
            topic = topics.setdefault(kind.topic, Topic([], []))
            (topic.alternatives if kind.slot else topic.switches).append(kind)
    return topics
