import random
import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, check_page
from tests.tryouts.pitch import Pitch
from tryouts.check_in.arrivals import add_walk_on
from tryouts.evaluators.assignments import reissue_link
from tryouts.fixes.walk_ons import merge_walk_on
from tryouts.models import Card, ScoreEvent, Tryout

SYNC = "**/sync/"
FIRST = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Léa", "Maximilian"]
LAST = ["Okafor", "Ito", "Núñez", "Rao", "Lindqvist", "Haddad", "O'Neill", "Kowalczyk", "Silva", "Chen", "Mbeki"]
LAST += ["Papadopoulos", "Tran", "Weiss", "Yilmaz", "Zhou"]


def names(count):
    return [f"{FIRST[at % len(FIRST)]} {LAST[at % len(LAST)]}" for at in range(count)]


@pytest.fixture
def pitch(transactional_db, roster):
    return Pitch(roster)


@pytest.fixture
def page(open_page, pitch):
    page = open_page(PHONE, insecure=True)
    page.goto(pitch.link)
    return page


def button(page, group, value):
    return page.locator(f'.scale[aria-label="{group}"]:visible button[value="{value}"]')


def open_card(page, name):
    page.locator(".tile", has_text=name).tap()


def expect_status(page, text):
    expect(page.locator("#status-text")).to_have_text(text)


def expect_saved(page):
    expect_status(page, "Saved on the server")


def wake(page):
    """Spares the test the wait for the next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


class Evaluator:
    """Scores at random, with second thoughts, and remembers what was tapped."""

    def __init__(self, pitch):
        self.pitch, self.chance = pitch, random.Random(1)
        self.players = iter(pitch.players)
        self.meant, self.taps = {}, 0

    def score(self, page, count):
        for _ in range(count):
            player = next(self.players)
            if page.locator("#list").is_visible():
                open_card(page, player.name)
            expect(page.locator("#player-name")).to_have_text(player.name)
            for criterion in self.pitch.criteria:
                self.tap(page, player, criterion)
            if self.chance.random() < 0.4:
                self.tap(page, player, self.pitch.criteria[0])
            page.locator("#next").tap()

    def tap(self, page, player, criterion):
        place, value = (player.name, criterion.name, "Sam"), self.chance.randint(1, 5)
        button(page, criterion.name, value).tap()
        self.taps += 1
        if self.meant.pop(place, None) != value:
            self.meant[place] = value


@pytest.mark.smoke
def test_thirty_players_survive_a_bad_day(open_page, roster, server):
    pitch = Pitch(roster, names(30))
    sam, link = Evaluator(pitch), server.address + pitch.link
    page = open_page(PHONE)
    phone = page.context
    page.goto(link)
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    sam.score(page, 5)
    expect_saved(page)

    saved = sam.taps
    phone.set_offline(True)
    sam.score(page, 5)
    expect_status(page, f"{sam.taps - saved} waiting")
    page.close()
    assert ScoreEvent.objects.count() == saved
    phone.set_offline(False)
    page = phone.new_page()
    page.goto(link)
    expect_saved(page)

    saved = sam.taps
    page.route(SYNC, lambda route: route.fulfill(content_type="text/html", body="<h1>Welcome to Park Wi-Fi</h1>"))
    sam.score(page, 4)
    expect(page.locator("#status-signal")).to_have_text("No connection")
    expect_status(page, f"{sam.taps - saved} waiting")
    page.unroute(SYNC)

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("field.test", "127.0.0.1"))
        route.abort()

    page.route(SYNC, lose_the_answer)
    with page.expect_event("requestfailed"):
        sam.score(page, 4)
    assert ScoreEvent.objects.count() > saved
    expect_status(page, f"{sam.taps - saved} waiting")
    page.unroute_all(behavior="wait")

    sam.score(page, 3)
    server.kill()
    sam.score(page, 5)
    expect_status(page, re.compile(r"\d+ waiting"))
    server.start()
    sam.score(page, 4)
    expect_saved(page)

    assert pitch.scores() == sam.meant
    assert ScoreEvent.objects.count() == sam.taps
    assert Card.objects.count() == 30


def test_a_tap_shows_at_once_while_the_network_hangs(page):
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    open_card(page, "Ada")
    click_and_look = "button => { button.click(); return button.getAttribute('aria-pressed'); }"
    assert [button(page, "Passing", 4).evaluate(click_and_look) for _ in range(3)] == ["true", "false", "true"]
    expect_status(page, "3 waiting")


def test_a_card_for_200_players_is_under_150_kb(open_page, transactional_db, roster):
    pitch = Pitch(roster, names(200), criteria=["Passing", "Speed", "Shooting", "Defending", "Vision"])
    phone, chance = pitch.phone(), random.Random(1)
    for criterion in pitch.criteria:
        phone.send(*(phone.tap(player, chance.randint(1, 5), criterion) for player in pitch.players))
    page, requests = open_page(PHONE, insecure=True), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(pitch.link, wait_until="networkidle")
    expect(page.locator(".tile")).to_have_count(200)
    sizes = [request.sizes() for request in requests]
    transferred = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{transferred} bytes in {len(sizes)} requests")
    assert 20_000 < transferred < 150_000


def test_every_screen(open_page, transactional_db, roster):
    pitch = Pitch(roster, names(14), criteria=["Ball control", "Passing", "Speed", "Game sense"])
    pitch.tryout.criteria.filter(name="Passing").update(
        looks_like_1="Rarely finds a teammate",
        looks_like_3="Accurate with time",
        looks_like_5="Accurate under pressure",
    )
    pitch.day.attendances.filter(bib="14").update(present=False)
    pitch.neighbour()
    page = open_page(PHONE, insecure=True)
    page.goto(pitch.link)
    open_card(page, "Ada Okafor")
    for criterion, value in zip(pitch.criteria, [4, 3, 5, 2], strict=True):
        button(page, criterion.name, value).tap()
    page.get_by_label("Note").press_sequentially("Left foot")
    check_page(page, "card-player")
    expect(page.locator("#player-tally")).to_have_text("4 of 4")
    page.get_by_label("Show what 1, 3 and 5 look like").uncheck()
    page.get_by_role("button", name="Next: 2").tap()
    expect(page.get_by_text("Accurate with time")).to_be_hidden()
    button(page, "Speed", 3).tap()
    page.go_back()
    expect(page.get_by_text("1 of 13 scored")).to_be_visible()
    expect_saved(page)
    assert pitch.players[0].cards.get().note == "Left foot"
    check_page(page, "card-list")

    page.get_by_label("Find a player").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Note")).to_have_value("Left foot")
    page.get_by_role("button", name="All players").tap()
    for typed, found in [("nunez", "Cleo Núñez"), ("o’neill", "Gus O'Neill"), ("09", "Ivo Silva")]:
        page.get_by_label("Find a player").fill(typed)
        expect(page.locator(".tile")).to_have_count(1)
        expect(page.locator(".tile")).to_contain_text(found)
    page.get_by_label("Find a player").fill("")

    page.get_by_label("By criterion").check()
    page.get_by_label("Criterion", exact=True).select_option(label="Passing")
    page.get_by_label("Left to score").check()
    page.context.set_offline(True)
    button(page, "Bib 2 Ben Ito", 5).tap()
    expect(page.locator("#players > li")).to_have_count(12)
    expect(page.get_by_text("2 of 13 scored")).to_be_visible()
    expect(page.locator("#status-signal")).to_have_text("No connection")
    check_page(page, "card-criterion")
    page.locator("#status").tap()
    check_page(page, "card-status")


def test_walk_ons_and_bibs_only_arrive_without_a_reload(page, pitch):
    expect_saved(page)
    add_walk_on(day=pitch.day, name="Eve Lund", bib="9")
    expect(page.locator(".tile", has_text="Eve Lund")).to_be_visible()
    open_card(page, "Eve")
    Tryout.objects.update(bibs_only=True)
    wake(page)
    expect(page.locator("#player-name")).to_be_empty()
    assert not re.search("Lund|Okafor", page.content() + page.evaluate("JSON.stringify(localStorage)"))
    page.go_back()
    check_page(page, "card-bibs-only")


def test_a_check_in_does_not_move_the_rows_under_the_thumb(open_page, transactional_db, roster):
    pitch = Pitch(roster, names(20))
    pitch.day.attendances.filter(bib="2").update(present=False)
    page = open_page(PHONE, insecure=True)
    page.goto(pitch.link)
    page.get_by_label("By criterion").check()
    page.get_by_label("Left to score").check()
    tapped = button(page, f"Bib 12 {pitch.players[11].name}", 3)
    tapped.tap()
    before = tapped.bounding_box()
    pitch.day.attendances.update(present=True)
    wake(page)
    expect(page.get_by_text("1 of 20 scored")).to_be_attached()
    assert tapped.bounding_box() == pytest.approx(before, abs=1)


def test_two_tabs_share_one_queue(page, pitch):
    other = page.context.new_page()
    other.goto(pitch.link)
    page.context.set_offline(True)
    for tab, criterion, value in [(page, "Passing", 2), (other, "Speed", 3)]:
        open_card(tab, "Ada")
        button(tab, criterion, value).tap()
    expect_status(other, "2 waiting")
    button(other, "Passing", 5).tap()
    expect(button(page, "Passing", 5)).to_have_attribute("aria-pressed", "true")
    page.context.set_offline(False)
    for tab in (page, other):
        expect_saved(tab)
        expect(button(tab, "Passing", 5)).to_have_attribute("aria-pressed", "true")
    assert (sorted(pitch.scores().values()), ScoreEvent.objects.count()) == ([3, 5], 3)


def test_a_queued_tap_gives_way_to_a_correction_and_says_so(page, pitch):
    page.context.set_offline(True)
    open_card(page, "Ada")
    button(page, "Passing", 2).tap()
    pitch.correct(pitch.players[0], 5)
    page.context.set_offline(False)
    expect(page.locator("#lost")).to_contain_text("Bib 1 Ada Okafor: Passing 2")
    expect(button(page, "Passing", 5)).to_have_attribute("aria-pressed", "true")
    check_page(page, "card-lost")
    button(page, "Passing", 4).tap()
    expect_saved(page)
    assert list(pitch.scores().values()) == [4]


@pytest.mark.smoke
def test_queued_taps_outlast_a_reissued_link_and_a_merge(page, pitch):
    walk_on = add_walk_on(day=pitch.day, name="Eve Lund", bib="9").player
    page.reload()
    page.context.set_offline(True)
    open_card(page, "Eve")
    button(page, "Passing", 2).tap()
    merge_walk_on(tryout=pitch.tryout, walk_on=walk_on, registration=pitch.players[1], author=None)
    reissue_link(evaluator=pitch.evaluator)
    page.context.set_offline(False)
    expect(page.get_by_text("This link no longer works.")).to_be_visible()
    expect_status(page, "1 waiting")
    page.reload()
    check_page(page, "card-link-gone")
    assert "Okafor" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto(pitch.link)
    expect_saved(page)
    expect(page.locator(".tile", has_text="Ben Ito")).to_contain_text("1/2")
    assert pitch.scores() == {("Ben Ito", "Passing", "Sam"): 2}


def test_late_and_refused_taps_are_told_apart(page, pitch):
    page.context.set_offline(True)
    open_card(page, "Ada")
    button(page, "Passing", 2).tap()
    page.locator("#next").tap()
    button(page, "Passing", 3).tap()
    pitch.players[1].delete()
    Tryout.objects.update(closed_at=timezone.now())
    page.context.set_offline(False)
    expect(page.get_by_text("Nothing to score just now")).to_be_visible()
    expect(page.locator("#held")).to_contain_text("to accept: 1")
    expect_status(page, "1 not saved")
    check_page(page, "card-closed")
    page.get_by_role("button", name="Discard them").tap()
    expect_saved(page)


def test_with_storage_full_the_page_warns_and_still_sends(page, pitch):
    expect_saved(page)
    page.context.set_offline(True)
    page.evaluate("""() => {
        localStorage.clear();
        for (let size = 1 << 22, count = 0; size; count++) {
            try { localStorage.setItem(count, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    open_card(page, "Ada")
    for value in (2, 4):
        button(page, "Passing", value).tap()
    expect(page.get_by_text("Keep this page open.")).to_be_visible()
    page.context.set_offline(False)
    expect_saved(page)
    expect(page.get_by_text("Keep this page open.")).to_be_hidden()
    expect(button(page, "Passing", 4)).to_have_attribute("aria-pressed", "true")
    assert list(pitch.scores().values()) == [4]


def test_unsent_scores_reach_the_coordinator_as_a_file(page, pitch, open_page, user):
    page.context.set_offline(True)
    open_card(page, "Ada")
    button(page, "Passing", 2).tap()
    page.locator("#status").tap()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save unsent scores as a file").tap()
    assert saving.value.suggested_filename == "Scores from Sam.json"

    laptop = open_page(DESKTOP, user=user)
    laptop.goto(pitch.url("phone_file"))
    laptop.get_by_label("The file from the phone").set_input_files(saving.value.path())
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_text("Saved 1")).to_be_visible()
    check_page(laptop, "phone-file")
    page.context.set_offline(False)
    expect_saved(page)
    assert (list(pitch.scores().values()), ScoreEvent.objects.count()) == ([2], 1)


def test_on_a_secure_origin_the_page_reopens_with_no_server(open_page, pitch, server):
    link = f"http://localhost:{server.port}{pitch.link}"
    page = open_page(PHONE)
    phone = page.context
    page.goto(link)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    open_card(page, "Ada")
    button(page, "Passing", 2).tap()
    expect_saved(page)
    assert "Okafor" not in page.evaluate("async () => (await caches.match(location.pathname)).text()")
    phone.new_cdp_session(page).send("Network.clearBrowserCache")
    page.close()
    server.kill()

    page = phone.new_page()
    page.goto(link)
    open_card(page, "Ada")
    expect(button(page, "Passing", 2)).to_have_attribute("aria-pressed", "true")
    button(page, "Speed", 5).tap()
    page.reload()
    expect_status(page, "1 waiting")
    server.start()
    expect_saved(page)
    assert sorted(pitch.scores().values()) == [2, 5]

    reissue_link(evaluator=pitch.evaluator)
    page.reload()
    expect(page.get_by_text("This link no longer works").first).to_be_visible()


def test_namesakes_without_bibs_get_their_own_scores(open_page, transactional_db, roster):
    pitch = Pitch(roster, ["Jack Smith", "Jack Smith", "Ana Holt"])
    pitch.day.attendances.update(bib="")
    walk_on = pitch.players[1]
    roster.players.filter(pk=walk_on.pk).update(walk_on=True)
    page = open_page(PHONE)
    page.goto(pitch.link)
    check_page(page, "card-namesakes")
    open_card(page, "Jack Smith (walk-on)")
    button(page, "Passing", 4).tap()
    expect_saved(page)
    assert list(Card.objects.values_list("player", "scores__value")) == [(walk_on.pk, 4)]


def test_a_long_name_leaves_a_small_phone_room_for_the_scores(open_page, pitch):
    name = "Maria Guadalupe de los Angeles Fernandez-Villalobos y Montenegro"
    pitch.roster.players.filter(pk=pitch.players[0].pk).update(name=name)
    page = open_page({**PHONE, "viewport": {"width": 320, "height": 568}})
    page.goto(pitch.link)
    assert page.locator(".tile").first.bounding_box()["height"] < 110
    open_card(page, "Maria")
    heading = page.get_by_role("heading", name=name)
    assert heading.bounding_box()["height"] < 568 / 8
    check_page(page, "card-long-name")
