"""A record sheet in Chromium, slowed to a cheap phone on Wi-Fi. `phone.js` holds the stopwatch."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, Request, StorageState, sync_playwright

from tests.benchmarks.bench import Bench
from tests.benchmarks.figures import Figure, percentile_95
from tests.browser.conftest import ONLY_THIS_MACHINE
from tests.browser.screens import PHONE

SLOWED = 4  # times
BYTES_A_SECOND = 9_000_000 / 8
LATENCY_MS = 60
LOADS, TAPS = 5, 20
QUIET_MS = 2000  # with no long task, after which a load is over
BETWEEN_TAPS_MS = 500
ONE_POINT = '.amounts [value="1"]'
LOCATION = '.diagram [aria-label^="centre torso:"]'  # it has armour enough for every tap


def measure(bench: Bench) -> Iterator[Figure]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        yield Figure("a record sheet on a phone", None, "ms", note="needs chromium on the PATH")
        return
    links = bench.server.start_game("classic", ["Atlas AS7-D"], ["Marauder MAD-3R"])
    sheet = f"{bench.server.url}{links.battle}sheets/1/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=ONLY_THIS_MACHINE)
        cookies = _join(browser, bench.server.url + links.players[0])
        loads = []
        for _ in range(bench.scaled(LOADS)):
            with _new_phone(browser, cookies) as page:
                loads.append(_load(page, sheet))
        with _new_phone(browser, cookies) as page:
            _load(page, sheet)
            page.locator(ONE_POINT).tap()
            taps = [_tap(page) for _ in range(bench.scaled(TAPS))]
    kilobytes, usable = zip(*loads, strict=True)
    feedback, answer = zip(*taps, strict=True)
    yield Figure("first load of a sheet", median(kilobytes), "KB", 70, "all that the browser fetched, headers too")
    for name, times, target in (
        ("the sheet is usable", usable, 500),
        ("a tap shows feedback", feedback, 25),
        ("the server's answer is drawn", answer, 130),
    ):
        yield Figure(name, median(times), "ms", target, f"the 95th percentile is {percentile_95(times):.0f}")


def _join(browser: Browser, link: str) -> StorageState:
    with browser.new_context() as context:
        context.new_page().goto(link)
        return context.storage_state()


@contextmanager
def _new_phone(browser: Browser, cookies: StorageState) -> Iterator[Page]:
    """Its cache is empty."""
    with browser.new_context(storage_state=cookies, device_scale_factor=3, **PHONE) as context:
        page = context.new_page()
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        network = {"latency": LATENCY_MS, "downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **network})
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        yield page


def _load(page: Page, address: str) -> tuple[float, float]:
    """The kilobytes received, and the milliseconds until the sheet is usable."""
    requests: list[Request] = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(address)
    usable = _wait_for(page, f"usable({QUIET_MS})")
    sizes = [request.sizes() for request in requests]
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) / 1000, usable


def _tap(page: Page) -> list[float]:
    """Milliseconds from lifting the finger to the feedback, and to the answer."""
    location = page.locator(LOCATION)
    location.scroll_into_view_if_needed()
    box = location.bounding_box()
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    page.evaluate("location => void stopwatch.timeTap(location)", LOCATION)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return _wait_for(page, "tap")


def _wait_for(page: Page, reading: str):
    """It looks seldom, since looking takes the page's own processor."""
    for _ in range(120):
        page.wait_for_timeout(BETWEEN_TAPS_MS)
        if (value := page.evaluate(f"stopwatch.{reading}")) is not None:
            return value
    raise RuntimeError(f"The phone's stopwatch never read `{reading}`.")
