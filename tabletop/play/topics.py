"""What a change can be about. A page lists the topics that it shows, and is fetched again only for those."""

from typing import NewType

Topic = NewType("Topic", str)

EVERYTHING = Topic("all")  # the campaign, a force, a battle's turn or rules, awaited dice, links; all pages show it
PLAY = Topic("play")  # any action, in any battle


def battle(number: int) -> Topic:
    """Any action in the battle."""
    return Topic(f"battle-{number}")


def unit(number: int) -> Topic:
    """The unit's sheet, and any action that involves it."""
    return Topic(f"unit-{number}")


def roll_call(battle: int) -> Topic:
    """What one unit's page shows of the others in its battle.

    That is who is there, their names, forces and groups, who is destroyed, who rides on or swarms whom, and which
    forces have yet to act.
    """
    return Topic(f"roll-call-{battle}")


def goes(battle: int) -> Topic:
    """Whose go it is, and who is waited for. The top bar of every page shows it."""
    return Topic(f"goes-{battle}")


def due(force: int) -> Topic:
    """Which of the force's units have yet to act."""
    return Topic(f"due-{force}")


def orders(force: int) -> Topic:
    """An action by the force's player, or the undoing of one."""
    return Topic(f"orders-{force}")


def news(force: int) -> Topic:
    """An action by someone else that involves the force's units."""
    return Topic(f"news-{force}")
