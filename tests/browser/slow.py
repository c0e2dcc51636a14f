"""A slow network, and a thumb that bounces."""

import time

from tests.browser.screens import settle

ROUND_TRIP_MS = 200
BOUNCE_MS = 250


def slow_network(page, round_trip_ms=ROUND_TRIP_MS, upload_bytes_a_second=-1):
    """Delay every answer that this tab gets from here on. Returns the page."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"latency": round_trip_ms, "downloadThroughput": -1, "uploadThroughput": upload_bytes_a_second}
    session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
    return page


def double_tap(locator, apart_ms=BOUNCE_MS):
    """Tap a control, and then the same place on the screen, whatever has come to be there. Waits for the answers.

    Each tap carries its own time, as a touch screen's does, so a busy machine cannot draw the two apart.
    """
    page = locator.page
    locator.hover()  # scrolls to it, and waits until it can be tapped
    box = locator.bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    session = page.context.new_cdp_session(page)
    first = time.time()
    for moment in first, first + apart_ms / 1000:
        page.wait_for_timeout(max(0, moment - time.time()) * 1000)
        for kind in "mousePressed", "mouseReleased":
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": moment, **place})
    settle(page)
