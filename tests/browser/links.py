from playwright.sync_api import expect


def open_share_links(page, open_page, device):
    """From a board, publish to a family link and a coach link for all teams, and open each as a stranger."""
    page.get_by_role("navigation", name="Steps").get_by_role("link", name="Share").click()
    page.get_by_role("button", name="Make a family link").click()
    expect(page.get_by_label("Family link", exact=True)).to_be_visible()
    page.get_by_label("The link shows").select_option(label="All teams")
    page.get_by_role("button", name="Make a coach link").click()
    family, coach = open_page(device), open_page(device)
    coach.goto(page.get_by_label("Coach link: all teams", exact=True).input_value())
    family.goto(page.get_by_label("Family link", exact=True).input_value())
    return family, coach
