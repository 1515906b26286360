"""Follows a guide in a browser, and fails where the guide and the walk part ways."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from rosters.leagues.accounts import first_account_invitation
from tests.factories import PASSWORD

DOCS = Path(__file__).parents[3] / "docs"
SAMPLES = DOCS / "guides/samples"
LAPTOP = {"viewport": {"width": 960, "height": 720}, "reduced_motion": "reduce"}
MARGIN = 8
LARGEST_PICTURE = 120_000
AT_REST = "() => !document.querySelector('.htmx-request, .htmx-settling, .htmx-swapping')"


def take_picture(name, *, bottom, top=None):
    """Crop the page from the element `top`, or its start, to `bottom`. Only with PICTURES=1 is it saved in the docs."""
    page = bottom.page
    expect(bottom).to_be_visible()
    expect(top or bottom).to_be_visible()
    if not os.environ.get("PICTURES"):
        return
    page.wait_for_function(AT_REST)
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    start = max(0, top.bounding_box()["y"] - MARGIN) if top else 0
    last = bottom.bounding_box()
    height = last["y"] + last["height"] + MARGIN - start
    area = {"x": 0, "y": start, "width": page.viewport_size["width"], "height": height}
    picture = page.screenshot(clip=area, full_page=True, animations="disabled")
    assert len(picture) <= LARGEST_PICTURE, f"Crop {name} further: it has {len(picture)} bytes."
    (DOCS / "images" / f"{name}.png").write_bytes(picture)


class Walk:
    """Each action must be the guide's next bold label, picture or sample file.

    An action happens on `page`, or `on` another page or a part of one. Looking at a page needs no method here.
    """

    def __init__(self, guide, page):
        self.page = page
        text = " ".join((DOCS / "guides" / f"{guide}.md").read_text(encoding="utf-8").split())
        self.labels = re.findall(r"\*\*(.+?)\*\*", text)
        self.pictures = re.findall(r"\]\(\.\./images/([\w-]+)\.png\)", text)
        self.samples = re.findall(r"\]\(samples/([\w.-]+)\)", text)

    def press(self, label, *, on=None, of=""):
        """Press a button, link or fold. `of` starts the rest of its name, such as whom a row's button is for."""
        _take_next(self.labels, label)
        ending = f" {re.escape(of)}" if of else r"\s*(:|$)"
        name = re.compile(rf"^\s*{re.escape(label)}{ending}")
        place = on or self.page
        button, link = place.get_by_role("button", name=name), place.get_by_role("link", name=name)
        button.or_(link).or_(place.locator("summary", has_text=name)).filter(visible=True).first.click()
        self.page.wait_for_load_state()

    def field(self, label, *, on=None):
        """Find the fields with this label, to fill, tick or choose in."""
        _take_next(self.labels, label)
        return (on or self.page).get_by_label(label, exact=True).filter(visible=True)

    def upload(self, label, sample):
        _take_next(self.labels, label)
        _take_next(self.samples, sample)
        self.page.get_by_label(label).set_input_files(SAMPLES / sample)

    def picture(self, name, *, bottom, top=None):
        _take_next(self.pictures, name)
        take_picture(name, top=top, bottom=bottom)

    def make_account(self, league):
        """Open the link that a new site prints."""
        self.page.goto(first_account_invitation().get_absolute_url())
        self.page.get_by_label("Your name").fill("Robin Marsh")
        self.page.get_by_label("E-mail address").fill("robin@example.org")
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_label("Your league's name").fill(league)
        self.press("Make account")

    def import_players(self, sample, count):
        self.press("Import a file")
        self.upload("Choose a file", sample)
        self.press(f"Import {count} players")

    def finish(self):
        left = self.labels + self.pictures + self.samples
        assert left == [], f"The walk ended, and the guide goes on with {left}."


def _take_next(expected, found):
    assert expected[:1] == [found], f"The walk came to {found!r}, and the guide to {expected[:1]}."
    del expected[0]
