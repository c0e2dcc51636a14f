PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}


def settle(page):
    """Wait until every tap has been answered."""
    page.locator("html:not([data-busy])").wait_for(state="attached")


def tap(locator):
    locator.click()
    settle(locator.page)


IS_IN_REACH = """(element) => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const middle = (left + right) / 2;
  const bars = "#top-bar, .tabs, .dock, .keypad";
  const isClear = (y) => {
    const there = document.elementsFromPoint(middle, y).find((each) => !each.closest("#bounce"));
    return Boolean(there) && there.closest(bars) === element.closest(bars);
  };
  return left >= 0 && right <= innerWidth && isClear(top + 2) && isClear(bottom - 2);
}"""

IS_UNCOVERED = """(element) => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return !document.elementFromPoint((left + right) / 2, (top + bottom) / 2).closest("#bounce");
}"""


def is_in_reach(locator):
    """Whether all of it is on the screen as that is scrolled, and under none of the bars."""
    return locator.evaluate(IS_IN_REACH)


def tap_in_view(locator):
    """A tap that needs no scrolling. Notices go by themselves in a few seconds, and are not waited for."""
    locator.wait_for()
    locator.page.wait_for_load_state()
    settle(locator.page)
    locator.page.evaluate("document.getElementById('notices').hidden = true")
    assert locator.page.evaluate("scrollY") == 0
    assert is_in_reach(locator), locator
    locator.page.wait_for_function(IS_UNCOVERED, arg=locator.element_handle())
    box = locator.bounding_box()  # `click` would scroll it clear of the page's scroll padding
    locator.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(locator.page)
