import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent

# From the bottom up. A package imports from itself and from the rows before its own.
ROWS = [
    ["rules.core"],
    ["rules.classic", "rules.alpha_strike", "rules.asl"],
    ["rules.scenario"],
    ["rules.campaign", "rules.conversion", "rules.house", "rules.opponent"],
    ["rules.registry"],
    ["rules.script"],
    ["tabletop.models", "tabletop.storage", "tabletop.migrations"],
    ["tabletop.play", "tabletop.catalog"],
    ["tabletop.management", "tabletop.server", "tabletop.live"],
    ["tabletop.web"],
]
ROW_OF = {package: number for number, row in enumerate(ROWS) for package in row}

OUTSIDE_WORLD = ("tabletop", "django", "sqlite3", "time", "datetime", "socket")

# A stored ruleset holds only the keys of its house rules. `Rule.kinds` looks them up, when it is first called.
# A table looks up the sources of influences in the same way.
ALLOWED = {("rules.core.ruleset", "rules.registry"), ("rules.core.table", "rules.registry")}


# The only modules of `rules` that may import each other in a circle, be it late or for types alone.
CIRCLES = [
    # The rules' own recursion: damage calls for critical hits, which set off explosions, which do damage.
    {"rules.classic.mech.damage", "rules.classic.mech.criticals", "rules.classic.mech.explosions"},
    {"rules.classic.vehicle.damage", "rules.classic.vehicle.criticals"},
    # A table holds a game, and hands itself to its methods. The game names it only as a type.
    {"rules.core.table", "rules.core.game"},
]


def modules(folder):
    for path in (ROOT / folder).rglob("*.py"):
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts), path


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def package_of(module):
    return ".".join(module.split(".")[:2])


def may_import(package, other):
    """In `rules`, the packages of one row know nothing of each other."""
    if ROW_OF[package] == ROW_OF[other]:
        return package == other or package.startswith("tabletop")
    return ROW_OF[other] < ROW_OF[package]


def test_a_layer_imports_only_from_those_below_it():
    upward = {
        (module, other)
        for module, path in [*modules("rules"), *modules("tabletop")]
        for other in map(package_of, imports_in(path))
        if package_of(module) in ROW_OF and other in ROW_OF and not may_import(package_of(module), other)
    }
    assert sorted(upward - ALLOWED) == []


def test_every_part_of_the_rules_has_a_layer():
    packages = {package_of(module) for module, _ in modules("rules")}
    assert packages - ROW_OF.keys() == {"rules.__init__"}


def test_the_rules_touch_no_database_request_or_clock():
    imported = [(module, name) for module, path in modules("rules") for name in imports_in(path)]
    assert imported
    assert [(module, name) for module, name in imported if name.split(".")[0] in OUTSIDE_WORLD] == []


def import_graph(folder):
    """For each module, those of the folder that it imports. A name counts as the module that it is taken from."""
    paths = {module.removesuffix(".__init__"): path for module, path in modules(folder)}
    graph = {}
    for module, path in paths.items():
        sources = {name if name in paths else name.rpartition(".")[0] for name in imports_in(path)}
        graph[module] = {source for source in sources if source in paths and (module, source) not in ALLOWED}
    return graph


def reached_from(start, graph):
    reached, waiting = set(), [start]
    while waiting:
        found = graph[waiting.pop()] - reached
        reached |= found
        waiting.extend(found)
    return reached


def circles_in(graph):
    reach = {module: reached_from(module, graph) for module in graph}
    circles = {frozenset(other for other in reach[module] if module in reach[other]) for module in graph}
    return sorted(sorted(circle) for circle in circles if circle)


def test_a_circle_is_found_however_long_it_is():
    graph = {"a": {"b"}, "b": {"c"}, "c": {"a", "d"}, "d": set(), "e": {"a"}}
    assert circles_in(graph) == [["a", "b", "c"]]


def test_the_only_import_circles_in_the_rules_are_those_named():
    circles = circles_in(import_graph("rules"))
    assert circles
    assert [circle for circle in circles if not any(set(circle) <= allowed for allowed in CIRCLES)] == []
