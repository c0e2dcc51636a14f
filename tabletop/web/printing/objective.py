"""The printed sheet of a building or a convoy."""

from rules.classic.objective import Objective
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop.web.fragments import Fragment
from tabletop.web.printing.record import Record, record_of


class ObjectiveSheet(Fragment):
    template = "printing/kinds/objective.html"

    record: Record


def objective_sheet_of(objective: Objective, force: Force, rules: Ruleset) -> ObjectiveSheet:
    return ObjectiveSheet(record_of(objective, force, rules))
