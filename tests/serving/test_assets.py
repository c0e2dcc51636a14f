import re
import shutil

import httpx
import pytest

from tabletop.server import assets
from tabletop.server.middleware import POLICY


def assets_of(server):
    """What the home page links to, by the name that templates use."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        found = re.findall(r'"(/assets/([\w-]+)\.[0-9a-f]{12}(\.\w+))"', client.get("/").text)
        return {stem + suffix: client.get(path).raise_for_status() for path, stem, suffix in found}


def test_assets_are_compressed_and_kept_for_ever_under_hashed_names(server):
    served = assets_of(server)
    assert {"tabletop.css", "tabletop.js", "icon.svg", "icon-192.png"} <= set(served)
    for response in served.values():
        assert "immutable" in response.headers["Cache-Control"]
        assert response.headers["Content-Security-Policy"] == POLICY
    for name, kind in ("tabletop.css", "text/css"), ("tabletop.js", "text/javascript"):
        assert served[name].headers["Content-Encoding"] == "gzip"
        assert served[name].headers["Content-Type"].startswith(kind)
    assert served["tabletop.css"].content.startswith((assets.SOURCES / "shared/tokens.css").read_bytes())
    assert 'version:"2.' in served["tabletop.js"].text
    assert server.errors == ""


def test_the_manifests_icons_are_served(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        icons = client.get("/manifest.webmanifest").json()["icons"]
        assert [client.get(icon["src"]).content[1:4] for icon in icons] == [b"PNG", b"PNG"]


def test_assets_left_half_written_are_made_again(start_server):
    first = start_server()
    script = assets_of(first)["tabletop.js"].content
    first.stop()
    (first.data / "assets/finished").unlink()
    for path in first.data.glob("assets/served/tabletop.*"):
        path.write_bytes(b"")
    assert assets_of(start_server())["tabletop.js"].content == script


@pytest.fixture
def sources(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assets, "SOURCES", shutil.copytree(assets.SOURCES, tmp_path / "static"))
        yield assets.SOURCES
    assets.collect_assets()


def test_assets_are_written_only_when_a_source_has_changed(sources):
    stylesheet = assets.BUNDLED / "tabletop.css"
    written = stylesheet.stat().st_mtime_ns
    assets.collect_assets()
    assert stylesheet.stat().st_mtime_ns == written
    (sources / "new_area").mkdir()
    (sources / "new_area/new.css").write_text(".brand-new {}")
    assets.collect_assets()
    assert b".brand-new {}" in stylesheet.read_bytes()
