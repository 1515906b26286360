from playwright.sync_api import expect

from rosters.leagues.accounts import first_account_invitation
from tests.browser.pages import check_page
from tests.factories import PASSWORD


def fill_account(page, name, email):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("E-mail address").fill(email)
    page.get_by_label("Password").fill(PASSWORD)


def test_the_first_coordinator_invites_a_second(open_page, device):
    page = open_page(device)
    page.goto("/sign-in/")
    check_page(page, "sign-in")
    page.goto(first_account_invitation().get_absolute_url())
    fill_account(page, "Robin Marsh", "robin@example.org")
    page.get_by_label("Your league's name").fill("Riverside Soccer")
    check_page(page, "first-account")
    page.get_by_role("button", name="Make account").click()
    page.get_by_role("link", name="New roster").click()
    page.get_by_label("Name", exact=True).fill("U10 Girls")
    check_page(page, "new-roster")
    page.get_by_role("button", name="Make roster").click()
    check_page(page, "empty-roster")
    page.get_by_role("link", name="Rosters").click()
    check_page(page, "rosters")
    page.get_by_role("link", name="Coordinators and settings").click()
    page.get_by_role("button", name="Invite a coordinator").click()
    link = page.get_by_label("Invitation link").input_value()
    check_page(page, "league")

    second = open_page(device)
    second.goto(link)
    fill_account(second, "Sam Reyes", "sam@example.org")
    second.get_by_role("button", name="Make account").click()
    expect(second.get_by_role("link", name="U10 Girls")).to_be_visible()

    for address, name in [("/account/", "account"), ("/leagues/new/", "new-league"), (link, "invitation-gone")]:
        page.goto(address)
        check_page(page, name)
