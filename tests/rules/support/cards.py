"""Cards that are made up for the tests."""

from rules.classic.support.design import AssetCard, asset_design

TANK = {
    "mp": 5, "tmm": 1, "short": 3, "medium": 6, "long": 9, "skill": 6, "damage": 5, "groups": 3,
    "threshold": 6, "destroy_check": 9, "cost": 12,
}  # fmt: skip
GUN_RUN = {"name": "Gun run", "cost": 3, "target_number": 6, "damage": 12}
BARRAGE = {"name": "Barrage", "cost": 4.5, "target_number": 8, "damage": 10, "area": True, "splash": [5]}


def asset(**figures):
    return asset_design(AssetCard(**TANK | figures), "Picket Tank")
