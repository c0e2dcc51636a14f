"""A shield is raised or lowered, and adds to a punch. Core Rulebook, page 195."""

from rules.classic.editions.total_warfare.shields import Shields, Stance


class CoreShields(Shields):
    sizes = {key: size._replace(bash=None, punch=step) for step, (key, size) in enumerate(Shields.sizes.items(), 1)}
    stances = {
        "lowered": Stance(("arm",)),
        "raised": Stance(("arm", "side torso", "leg", "centre torso"), blocks_fire=True, takes_a_charge=True),
    }
    stance_lasts_a_phase = True
    hampers_when_spent = False
