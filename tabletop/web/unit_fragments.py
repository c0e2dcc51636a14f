"""Most changes leave most units alone, yet each one has every open page drawn again."""

from collections.abc import Callable, Hashable

from markupsafe import Markup

from rules.core.unit import Unit
from tabletop.storage.caches import Recent
from tabletop.web.visit import Visit

_fragments: Recent[Hashable, Markup] = Recent(2000)


def unit_fragment(visit: Visit, unit: Unit, *key: Hashable, caller: Callable[[], str]) -> Markup:
    """What `caller` draws, kept until the unit, the battle, the viewer or the `key` differs.

    The key names the fragment, and whatever else it shows. It must show nothing of any other unit.
    """
    stamp = visit.loaded.stamps.get(unit.number)
    if stamp is None:
        return Markup(caller())
    key = (stamp, visit.circumstances, *key)
    fragment = _fragments.get(key)
    if fragment is None:
        fragment = _fragments[key] = Markup(caller())
    return fragment


template_globals = [unit_fragment]
