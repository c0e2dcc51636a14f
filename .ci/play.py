"""Plays a game on the installed command that is named, as a browser would, and opens every page of it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import django
import httpx

command = sys.argv[1]
os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
django.setup()
sys.path.append(str(Path(__file__).parents[1]))  # for `tests`; last, so that `tabletop` is the installed one

from tests.benchmarks.browser import Controls, every_address  # noqa: E402
from tests.benchmarks.server import Device  # noqa: E402

assert "benchmark" in subprocess.check_output([command], text=True)
assert "needs a checkout" in subprocess.run([command, "benchmark"], capture_output=True, text=True).stderr

demo = json.loads(subprocess.check_output([command, "demo", "--json"]))
with subprocess.Popen([command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        gm = Device(url, demo["gm"])
        battle = gm.post("/start/", data={"start": "duel"}).headers["Location"]
        form = f"{battle}fire/1/?situation.range=3"
        result = gm.send_fields(form, **dict(Controls(gm.get(form).text).posts())["go"])
        assert 'id="story-1"' in gm.get(result.headers["HX-Redirect"]).raise_for_status().text
        assert 'id="action-1"' in gm.get(f"{battle}log/").text
        for path in every_address(battle.removesuffix("b/1/")).values():
            assert gm.get(path).status_code < 500, path
        assets = re.findall(r'"(/assets/.+?)"', httpx.get(url, trust_env=False).text)
        assert len(assets) >= 3
        assert all(gm.get(asset).raise_for_status().content for asset in assets)
    finally:
        server.terminate()
