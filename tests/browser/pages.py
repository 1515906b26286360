"""What every page must satisfy."""

import os
from functools import cache
from pathlib import Path

DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

FIND_VIOLATIONS = """async (only) =>
  (await axe.run({resultTypes: ["violations"], preload: false, ...only})).violations.map(
    (found) => `${found.id}: ${found.nodes.slice(0, 3).map((node) => node.html.slice(0, 160)).join(" | ")}`)"""
# The dark scheme changes nothing but colours, so axe's other rules would only repeat themselves.
ABOUT_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}


@cache
def _axe():
    return (Path(__file__).parent / "vendor/axe-core/axe.min.js").read_text(encoding="utf-8")


def check_page(page, name):
    """Nothing scrolls sideways, and axe finds nothing, light or dark. SCREENSHOTS names a folder for pictures."""
    width = page.viewport_size["width"]
    page.wait_for_function("() => !document.querySelector('.htmx-settling, .htmx-swapping')")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{name} scrolls sideways"
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    for scheme, only in (("dark", ABOUT_COLOUR), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = page.evaluate(FIND_VIOLATIONS, only)
        assert violations == [], f"{name}, {scheme}: {violations}"
