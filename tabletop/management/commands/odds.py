import json
from argparse import ArgumentParser
from typing import Any

from rules.classic.cluster import ClusterRule
from rules.classic.editions import EDITIONS
from rules.classic.odds.lab import FIRE_SWITCHES, TARGET_NUMBERS, Battery, Trial
from rules.classic.weapons.situation import Choice, Situation
from rules.core.errors import Refused, read_as
from rules.core.ruleset import STANDARD, Ruleset
from rules.core.wording import percent
from tabletop.management.base import TabletopCommand

BAR_WIDTH = 40


class Command(TabletopCommand):
    help = "Exact damage odds for a weapon, or several of one kind, under a cluster rule."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        rules = ", ".join(kind.key for kind in ClusterRule.kinds())
        parser.add_argument("weapon", help="any usual spelling, such as 'LRM 15' or 'Clan ER Medium Laser'")
        parser.add_argument(
            "--target-number", type=int, required=True, metavar="N", help="the number to roll, after every modifier"
        )
        parser.add_argument(
            "--convert",
            action="store_true",
            help="take N as the standard game's number, which the Big Red Die may change, as the odds lab does",
        )
        parser.add_argument("--count", type=int, default=1, metavar="N", help="how many fire (default 1)")
        parser.add_argument("--cluster", default=STANDARD, metavar="RULE", help=f"{rules} (default {STANDARD})")
        parser.add_argument(
            "--edition",
            default=EDITIONS[0].key,
            choices=[edition.key for edition in EDITIONS],
            help="(default %(default)s)",
        )
        parser.add_argument("--ammo", default="", help="such as cluster, HE or Artemis")
        parser.add_argument("--mode", default="", metavar="SHOTS", help="an Ultra or rotary cannon's rate (default 1)")
        parser.add_argument("--range", type=int, metavar="HEXES", help="where damage or clusters depend on it")
        for switch in FIRE_SWITCHES:
            flag = f"--{switch.key.replace('_', '-')}"
            parser.add_argument(flag, action="store_true", help=switch.summary.replace("%", "%%"))
        parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        trial = _trial(options)
        damage = trial.odds.damage
        chances = {points: damage.probability(points) for points in damage if damage.quantity(points)}
        if options["json"]:
            fractions = {points: str(chance) for points, chance in chances.items()}
            self.stdout.write(json.dumps({"mean": str(trial.odds.mean_damage), "damage": fractions}))
            return
        mean, likeliest = trial.odds.mean_damage, max(chances.values())
        self.stdout.write(f"{trial.rule.name}, needing {trial.shots[0].target_number}")
        self.stdout.write(f"Mean damage            {float(mean):.2f} ({mean})")
        self.stdout.write(f"Any hit                {percent(trial.odds.any_hit, 2)}")
        self.stdout.write(f"Two or more head hits  {percent(trial.head_hits[1], 2)}")
        self.stdout.write(f"Throws                 {float(trial.throws.mean):.1f}, and {trial.throws.most} at most")
        self.stdout.write("\nDamage   Chance")
        for points, chance in chances.items():
            bar = "#" * round(BAR_WIDTH * chance / likeliest)
            self.stdout.write(f"{points:6} {percent(chance, 2):>8} {bar}".rstrip())


def _trial(options: dict[str, Any]) -> Trial:
    if options["target_number"] > TARGET_NUMBERS[-1]:
        raise Refused(f"A shot that needs more than {TARGET_NUMBERS[-1]} cannot be fired.")
    switches = {switch.key: options[switch.key] for switch in FIRE_SWITCHES}
    rules = read_as(Ruleset, {"classic": options["edition"], "cluster": options["cluster"].lower(), **switches})
    for switch in FIRE_SWITCHES:
        if options[switch.key] and switch.option_of and not switch.is_chosen(rules):
            raise Refused(f"{switch.name} needs --cluster {switch.option_of.key}.")
    if rules.flat_lrm_range and not options["convert"]:
        raise Refused("Flat LRM range changes the target number, so it needs --convert.")
    weapons = read_as(
        Choice, {"name": options["weapon"], "count": options["count"], "ammo": options["ammo"], "mode": options["mode"]}
    )
    battery = Battery.of_weapons([weapons])
    situation = read_as(Situation, {"range": options["range"]})
    return Trial(battery, rules, options["target_number"], situation.range, final=not options["convert"])
