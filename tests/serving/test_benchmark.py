"""That it runs. Its figures are for people to read, and no test depends on the clock."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.benchmarks.sections import SECTIONS
from tests.benchmarks.server import Home
from tests.units.files import mtf


@pytest.mark.slow
def test_every_section_reports_figures_and_leaves_the_users_data_alone(tmp_path):
    (tmp_path / "heron.mtf").write_text(mtf())
    home = Home(tmp_path / "data")
    lines = home.manage("benchmark", "--quick", "--json", "--catalog", str(tmp_path / "heron.mtf")).splitlines()
    figures = {figure["name"]: figure for figure in map(json.loads, lines)}
    assert {figure["section"] for figure in figures.values()} == set(SECTIONS)
    assert figures["read one unit file"]["value"] > 0
    assert figures["first load of a record sheet"]["verdict"] == "met"
    assert not (home.data / "tabletop.sqlite3").exists()


def test_an_installed_copy_says_that_it_needs_a_checkout(settings, tmp_path):
    settings.RESOURCES = tmp_path
    with pytest.raises(CommandError, match="needs a checkout"):
        call_command("benchmark")


def test_an_unknown_section_is_named(tmp_path):
    assert "no section called speed" in Home(tmp_path).failure("benchmark", "speed")
