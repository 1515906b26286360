from tests.addresses import routes
from tests.browser.pages import PHONE, check_page
from tests.conftest import signed_in
from tests.season import make_season


def is_a_page(response):
    is_shown = response.status_code == 200 and "attachment" not in response.get("Content-Disposition", "")
    return is_shown and not response.streaming and response.content.lstrip().lower().startswith(b"<!doctype html")


def test_every_page_in_the_urlconf_is_accessible_and_fits_a_phone(open_page):
    season = make_season()
    owner = signed_in(season.user)
    addresses = {label: address for route in routes() for label, address in route.pages(season)}
    pages = {label: address for label, address in addresses.items() if is_a_page(owner.get(address))}
    assert len(pages) > 50

    page = open_page(PHONE, user=season.user)
    for label, address in pages.items():
        page.goto(address)
        check_page(page, "every" + label.replace("/", "-"))
