"""Every cell that the two cluster articles print."""

import pytest

from rules.classic.cluster import cluster_rule
from rules.core.ruleset import Ruleset

BIG_RED_DIE_STANDARD = """
      2  3  4  5  6  9 10 12 15 20
 2    1  1  1  1  2  3  3  4  5  6
 3    1  1  2  2  2  3  3  4  5  6
 4    1  1  2  2  3  4  4  5  6  9
 5    1  2  2  3  3  5  6  8  9 12
 6    1  2  2  3  4  5  6  8  9 12
 7    1  2  3  3  4  5  6  8  9 12
 8    2  2  3  3  4  5  6  8  9 12
 9    2  2  3  4  5  7  8 10 12 16
10    2  3  3  4  5  7  8 10 12 16
11    2  3  4  5  6  9 10 12 15 20
12    2  3  4  5  6  9 10 12 15 20
"""
COMBAT_MATH_STANDARD = """
      2  4  5  6 10 15 20
 2    1  1  1  2  3  5  6
 3    1  2  2  2  3  5  6
 4    1  2  2  3  4  6  9
 5    1  2  3  3  6  9 12
 6    1  3  3  4  6  9 12
 7    1  3  3  4  6  9 12
 8    2  3  3  4  6  9 12
 9    2  3  4  5  8 12 16
10    2  3  4  5  8 12 16
11    2  4  5  6 10 15 20
12    2  4  5  6 10 15 20
"""
FAIRER = """
      2  4  5  6 10 15 20
 2    1  1  1  1  1  2  2
 3    1  1  1  2  2  3  4
 4    1  2  2  2  3  5  6
 5    1  2  2  3  4  6  8
 6    1  2  3  3  5  8 10
 7    2  3  3  4  6  9 12
 8    2  3  4  5  7 11 14
 9    2  4  4  5  8 12 16
10    2  4  5  6  9 14 18
11    2  4  5  6 10 15 20
12    2  4  5  6 10 15 20
"""
MARGIN = """
      2  4  5  6 10 15 20
-4    0  0  1  1  1  2  2
-3    0  1  1  1  2  3  4
-2    1  1  2  2  3  5  6
-1    1  2  2  2  4  6  8
 0    1  2  3  3  5  8 10
 1    1  2  3  4  6  9 12
 2    1  3  4  4  7 11 14
 3    2  3  4  5  8 12 16
 4    2  4  5  5  9 14 18
 5    2  4  5  6 10 15 20
"""


def printed(table):
    sizes, *rows = [[int(word) for word in line.split()] for line in table.strip().splitlines()]
    return {(size, row): hits for row, *cells in rows for size, hits in zip(sizes, cells, strict=True)}


def played(key, cells):
    rule = cluster_rule(Ruleset(cluster=key))
    return {cell: rule.hits(*cell) for cell in cells}


@pytest.mark.parametrize(("key", "table"), [("standard", BIG_RED_DIE_STANDARD), ("fairer", FAIRER), ("margin", MARGIN)])
def test_a_rule_gives_every_printed_cell(key, table):
    assert played(key, printed(table)) == printed(table)


def test_combat_math_misprints_one_cell_of_the_standard_table():
    cells = printed(COMBAT_MATH_STANDARD)
    assert cells[4, 6] == 3
    assert played("standard", cells) == {**cells, (4, 6): 2}
