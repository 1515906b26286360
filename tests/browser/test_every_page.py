from tests.addresses import routes
from tests.browser.pages import DESKTOP, PHONE, check_layout, check_page
from tests.conftest import signed_in
from tests.season import make_season


def is_a_page(response):
    is_shown = response.status_code == 200 and "attachment" not in response.get("Content-Disposition", "")
    return is_shown and not response.streaming and response.content.lstrip().lower().startswith(b"<!doctype html")


def test_every_page_in_the_urlconf_is_accessible_and_fits_a_phone_and_a_desktop(open_page):
    season = make_season()
    owner = signed_in(season.user)
    addresses = {label: address for route in routes() for label, address in route.pages(season)}
    pages = {label: address for label, address in addresses.items() if is_a_page(owner.get(address))}
    assert len(pages) > 50

    phone, desktop = (open_page(device, user=season.user) for device in (PHONE, DESKTOP))
    for label, address in pages.items():
        name = "every" + label.replace("/", "-")
        phone.goto(address)
        check_page(phone, name)
        desktop.goto(address)
        check_layout(desktop, name)
