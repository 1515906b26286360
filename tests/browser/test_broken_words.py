import pytest
from django.urls import reverse

from rosters.models import Player
from teamgen.draws.models import DrawPlayer
from tests.browser.pages import PHONE, broken_words, check_page
from tests.season import make_season

ADD_BOX = """({text, width}) => {
  const box = Object.assign(document.createElement("p"), {textContent: text});
  Object.assign(box.style, {width: `${width}px`, fontFamily: "var(--font)"});
  document.querySelector("main").append(box);
}"""


@pytest.fixture
def page_with_box(open_page):
    def open_one(text, *, width):
        page = open_page(PHONE)
        page.goto(reverse("phones:phone_check"))
        page.evaluate(ADD_BOX, {"text": text, "width": width})
        return page

    return open_one


def test_a_page_that_breaks_a_word_fails_the_check(page_with_box):
    page = page_with_box("Pace and Athleticism", width=60)
    with pytest.raises(AssertionError, match=r"breaks words at 360 px: \['Athleticism'\]"):
        check_page(page, "broken-word")


def test_words_are_measured_in_a_wide_font_whatever_the_page_uses(page_with_box):
    page = page_with_box("Athleticism", width=84)
    page.evaluate("document.documentElement.style.setProperty('--font', 'Times New Roman, Liberation Serif')")
    assert page.get_by_text("Athleticism").bounding_box()["height"] == 24
    assert broken_words(page) == ["Athleticism"]


@pytest.mark.parametrize(
    "text",
    ["one-to-one", "pat@example.org", "https://example.org/e/a1b2c3d4/", "Wolfeschlegelstein", "山田太郎と山田花子"],
)
def test_a_hyphen_an_address_a_very_long_name_and_a_script_without_spaces_may_break(page_with_box, text):
    page = page_with_box(text, width=50)
    assert page.get_by_text(text).bounding_box()["height"] > 24
    assert broken_words(page) == []


def test_long_names_stay_whole_on_the_pages_of_a_tryout_and_a_draft(open_page):
    season = make_season()
    for model in (Player, DrawPlayer):
        for number, pk in enumerate(model.objects.order_by("pk").values_list("pk", flat=True)):
            model.objects.filter(pk=pk).update(name=f"Christopher {'ABCDEFGHIJKL'[number % 12]}. Papadopoulos")
    steps = ("check_in", "grid", "groups", "progress", "results", "paper_cards")
    addresses = [
        *(reverse(f"tryouts:{step}", args=[season.roster.pk]) for step in steps),
        reverse("phones:card", args=[season.assignments[0].evaluator.token]),
        f"/d/{season.draft.seats.get(position=1).token}/",
    ]
    page = open_page(PHONE, user=season.user)
    for address in addresses:
        page.goto(address)
        assert "Papadopoulos" in page.locator("main").text_content(), address
        assert broken_words(page) == [], address


def test_a_printed_card_keeps_its_headings_whole(open_page):
    season = make_season()
    page = open_page({"viewport": {"width": 700, "height": 1000}}, user=season.user)
    page.goto(reverse("tryouts:paper_cards", args=[season.roster.pk]))
    page.emulate_media(media="print")
    assert page.get_by_role("columnheader", name="Athleticism").first.is_visible()
    assert broken_words(page) == []
