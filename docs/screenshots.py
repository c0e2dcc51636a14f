"""Remakes the README's pictures. From the project's root: uv run python -m docs.screenshots"""

import base64
import json
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.benchmarks.server import Server
from tests.browser.classic import say_nobody_moved

IMAGES = Path(__file__).parent / "images"
CHROMIUM_OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
FRAME = """<body style="margin: 0; display: flex; gap: 20px; width: max-content; padding: 2px">
<style>img { border-radius: 20px; outline: 2px solid #7d8c96 }</style>"""


def tap(page: Page, selector: str) -> None:
    page.click(selector)
    page.wait_for_load_state()
    page.wait_for_selector("html:not([data-busy])", state="attached")


def phone_screens(browser: Browser, server: Server, gm_link: str) -> list[bytes]:
    page = browser.new_page(base_url=server.url, viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    page.goto(gm_link)
    screens = [page.screenshot()]
    page.goto(page.url.replace("sheets/1", "fire/2"))
    tap(page, "#range-7")
    say_nobody_moved(page)
    page.wait_for_selector(".chances dl")
    screens.append(page.screenshot())
    tap(page, "#go")
    page.locator("#result").evaluate("(result) => result.scrollIntoView()")
    screens.append(page.screenshot())
    page.goto("/")
    page.click("[value=company]")
    page.wait_for_url("**/cards/**")
    page.emulate_media(color_scheme="dark")
    return [*screens, page.screenshot()]


def side_by_side(browser: Browser, screens: list[bytes], path: Path) -> None:
    page = browser.new_page(viewport={"width": 410 * len(screens), "height": 850})
    images = (f'<img src="data:image/png;base64,{base64.b64encode(screen).decode()}">' for screen in screens)
    page.set_content(FRAME + "".join(images))
    page.locator("body").screenshot(path=path, omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_OFFLINE)
        gm_link = json.loads(server.manage("demo", "--json"))["gm"]
        side_by_side(browser, phone_screens(browser, server, gm_link), IMAGES / "phones.png")
        laptop = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 680})
        laptop.goto(gm_link)
        laptop.goto(laptop.url.replace("sheets/1", "table"))
        laptop.screenshot(path=IMAGES / "dashboard.png")


if __name__ == "__main__":
    main()
