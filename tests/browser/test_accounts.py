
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
    page.goto("/account/")
    check_page(page, "account")
