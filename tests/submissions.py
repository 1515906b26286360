"""For every address that takes a POST, a form that a page of a season would send to it."""

import json
import re
from dataclasses import dataclass, field
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters.coaches import name_coach
from rosters.imports.divisions import Division
from rosters.models import Player, Request, Roster
from teamgen.draws.board import moves
from teamgen.draws.brackets.saved import bracket_of, knockout_of
from teamgen.draws.games.imports import Preview, read_file
from teamgen.draws.making import repairs, runs
from teamgen.draws.making.start import draw_now, start_draw
from teamgen.draws.models import Draft, ShareLink
from teamgen.draws.revisions import latest_revision
from teamgen.site.example.season import DIVISION
from teamgen.site.messages.fields import usual_text
from teamgen.site.models import Letter
from teamgen.site.overview.nights import answer_rows
from teamgen.site.overview.seasons import Season
from tests.conftest import signed_in
from tests.factories import PASSWORD, PlayerFactory, RosterFactory
from tests.season import position_in_draft
from tryouts.groups.making import state_of
from tryouts.scores import log
from tryouts.scores.membership import DayGroups
from tryouts.setup.lifecycle import start_tryout


@dataclass
class Post:
    """`ids` are for the address, in place of the season's usual ones."""

    data: dict = field(default_factory=dict)
    ids: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    file: bytes = b""
    as_json: bool = False

    def send(self, client, address, **headers):
        headers |= self.headers
        if self.as_json:
            return client.post(address, json.dumps(self.data), content_type="application/json", headers=headers)
        file = {"file": SimpleUploadedFile("file.csv", self.file)} if self.file else {}
        return client.post(address, self.data | file, headers=headers)


def _fields(**data):
    return lambda season: Post(data)


def _cell(**data):
    return lambda season: Post(data, headers={"HX-Trigger-Name": next(iter(data))})


def _revision(season):
    return latest_revision(season.draw)


def _on_the_board(season, **data):
    return Post({"revision": _revision(season).number, **data})


def _in_the_draft(season, **data):
    return Post({"seen": season.draft.version, **data})


def _before_the_draft(season):
    season.draft.steps.all().delete()
    Draft.objects.filter(pk=season.draft.pk).update(started_at=None)
    return Post()


def _teams_in_the_file(season):
    Roster.objects.filter(pk=season.roster.pk).update(columns=[{"header": "Team", "meaning": "team"}])
    for n, player in enumerate(season.players):
        Player.objects.filter(pk=player.pk).update(kept={"Team": str(n % 3 + 1)})
    return Post()


def _example(season):
    Roster.objects.filter(pk=season.roster.pk).update(division=DIVISION)
    return Post({"way": "weekly"})


def _past_games(season):
    text = f"date,team_1,team_2,score\n2026-02-01,{season.players[0].name},Robin,6/3"
    file = read_file(season.roster, text, day_first=None, encoding="")
    return Post({"text": text, "seen": Preview(season.roster, file, {}).mark})


def _redo(season):
    moves.undo(seen=_revision(season), author=None)
    return _on_the_board(season)


def _publish(season):
    published = _revision(season)
    return Post({"revision": moves.undo(seen=published, author=None).pk, "replacing": published.pk})


def _link(season, **data):
    ShareLink.objects.filter(pk__in=[season.family_link.pk, season.league_link.pk]).delete()
    return Post({"revision": _revision(season).pk, "replacing": _revision(season).pk, **data})


def _choice(season):
    Player.objects.filter(pk=season.players[11].pk).update(playing=False)
    draw = repairs.start_repair(base=_revision(season), author=None)
    runs.run(draw)
    return Post({"choice": 0}, {"draw_id": draw.pk})


def _unproven(season):
    season.roster.change_options(method="fairest")
    draw = draw_now(roster=season.roster)
    season.roster.draws.filter(pk=draw.pk).update(proven=False)
    return Post(ids={"draw_id": draw.pk})


def _under_way(season):
    return Post(ids={"draw_id": start_draw(roster=season.roster, author=None).pk})


def _bracket_result(season):
    match = knockout_of(bracket_of(season.draw)).match((0, 1))
    return Post({"round": 0, "place": 1, "winner": match.sides[0], "seen": match.state})


def _start_bracket(season):
    bracket_of(season.draw).delete()
    return Post()


def _with_a_line(season):
    season.roster.change_options(tiers=[{"name": "A", "teams": 1, "size": 6, "key": "a"}])
    return Post()


def _criterion(season, place=0):
    return season.roster.tryout.criteria.all()[place]


def _restore_criterion(season):
    season.roster.tryout.criteria.filter(pk=_criterion(season).pk).update(archived=True)
    return Post()


def _other_day(season):
    return season.roster.tryout.days.create(date=date(2099, 1, 1))


def _start_tryout(season):
    return Post({"earlier": season.roster.tryout.pk}, {"roster_id": RosterFactory(league=season.league).pk})


def _entry(season):
    entry = {"player": str(season.players[1].pk), "column": str(_criterion(season).pk), "text": "4", "revision": 1}
    return Post({"entries": [entry]}, as_json=True)


def _table_tap(season):
    day = season.roster.tryout.days.first()
    tap = {"id": "t1", "kind": "presence", "day": day.pk, "player": season.players[0].pk}
    return Post({"teamgen": 1, "taps": [tap | {"present": False, "based_on": ""}]}, as_json=True)


def _parcel(season):
    evaluator = season.assignments[0].evaluator
    tap = {"id": "tap-1", "device": "phone", "sequence": 1, "based_on": 0, "moves": evaluator.moves, "value": 4}
    tap |= {"day": season.roster.tryout.days.first().pk, "player": season.players[1].pk}
    return {"teamgen": 1, "evaluator": str(evaluator.key), "taps": [tap | {"criterion": _criterion(season).pk}]}


def _late(season):
    card = {"evaluator_id": season.assignments[0].evaluator_id, "day_id": season.roster.tryout.days.first().pk}
    change = log.Change(**card, player_id=season.players[0].pk, note="Late", hold="late")
    log.record(changes=[change], source="phone")
    held = season.assignments[0].evaluator.events.held().get()
    return Post({"accept": "on", "up_to": held.pk, "card": held.card_id})


def _last_season(season):
    PlayerFactory(roster=season.roster, previous_rating=60)
    return Post()


def _fix(season, **data):
    page = signed_in(season.user).get(reverse("tryouts:fixes", args=[season.roster.pk])).text
    return Post({"seen": re.search(r'name="seen" value="(\w+)"', page)[1], **data})


def _merge(season):
    walk_on = PlayerFactory(roster=season.roster, walk_on=True)
    return _fix(season, kind="merge", walk_on=walk_on.pk, registration=season.players[0].pk)


def _swap(season):
    players = {"source": season.players[0].pk, "target": season.players[1].pk}
    return _fix(season, kind="cards", swap="on", only=season.assignments[1].evaluator_id, **players)


def _division(season):
    other = start_tryout(roster=RosterFactory(league=season.league), sport="soccer").roster
    return _fix(season, kind="division", player=season.players[0].pk, roster=other.pk)


def _part(season):
    players = {"group": season.players[0].pk, "own_children": season.players[1].pk}
    return Post({"name": "Sam", "station": _criterion(season).pk, **players})


def _make_groups(season):
    return Post({"way": "ratings", "count": 2, "seen": state_of(DayGroups())}, {"day_id": _other_day(season).pk})


def _to_a_group(season):
    group = season.roster.tryout.days.first().groups.get()
    return Post({"players": f"{season.players[0].pk}:{group.pk}", "to": "none"})


def _earlier_bibs(season):
    return Post({"earlier": season.roster.tryout.days.first().pk}, {"day_id": _other_day(season).pk})


def _open_request(season, **data):
    request = Request.objects.filter(player__roster=season.roster, status="open").earliest("pk")
    return Post({"seen": request.state, **data}, {"request_id": request.pk})


def _merge_coach(season):
    teams = season.roster.teams.all()
    name_coach(team=teams[1], name="Someone New")
    return Post({"coach": season.roster.coaches.latest("pk").pk})


def _siblings(season):
    for player in season.players[4:6]:
        Player.objects.filter(pk=player.pk).update(imported={"household": "one"})
    return Post({"all": "on", "seen": 1})


def _import(season):
    elsewhere = {Division("U12", []).field: RosterFactory(league=season.league).pk}
    file = b"name,division\nWanda Oakes,U10\nXavi Puig,U12\nYara Haddad,U14"
    return Post({"action": "import", **elsewhere}, file=file)


def _namesake(season):
    namesake = PlayerFactory(roster__league=season.league, name=season.players[5].name)
    return Post({"same": namesake.pk})


def _move_list(season):
    lists = season.user.leagues.create(name="My lists", only_holds_lists=True)
    return Post({"league": season.league.pk}, {"roster_id": RosterFactory(league=lists).pk})


def _seen_on(season, name):
    page = signed_in(season.user).get(reverse(name, args=[season.league.pk])).text
    return re.search(r'name="seen" value="(\w+)"', page)[1]


def _told(name):
    def post(season):
        text = season.league.messages.filter(audience=name).values("subject", "body").first() or usual_text(name)
        return Post({"action": "told", "seen": _seen_on(season, f"messages:{name}"), **text})

    return post


def _waiting_letter(season):
    Letter.objects.filter(team__roster=season.roster).update(status="waiting")
    return Post()


def _undrawn(season):
    PlayerFactory.create_batch(4, roster=RosterFactory(league=season.league))
    return Post()


def _set_up(season):
    return Post({f"division{season.roster.pk}-{name}": value for name, value in {"teams": 3, "place": "Rink"}.items()})


def _nights(season):
    row = answer_rows(Season(season.league, ""))[0]
    return Post({f"seen-{row.answer.digest}": row.state, f"can-{row.answer.digest}": "1"})


def _newcomer(season):
    PlayerFactory(roster=season.roster)
    return Post()


def _placing(season):
    _newcomer(season)
    draw = repairs.start_repair(base=_revision(season), author=None)
    runs.run(draw)
    return Post({"chosen": draw.pk})


def _release(season):
    published = _revision(season)
    return Post({"chosen": f"{moves.undo(seen=published, author=None).pk}-{published.pk}"})


def _ids(season, *places):
    return [season.players[place].pk for place in places]


SUBMISSIONS = {
    "site:new_list": [_fields(paste="Ana\nBo")],
    "site:roster": [_fields(paste="Ana\nBo", action="add")],
    "site:add_player": [_fields(line="Wanda Oakes")],
    "site:options": [_fields(split_by="teams", split_number=4, method="snake", changed="split_number")],
    "site:roster_settings": [_fields(name="U11"), _move_list],
    "site:new_roster": [_fields(name="U12")],
    "erasing:delete_account": [_fields(password=PASSWORD)],
    "erasing:delete_league": [lambda season: Post({"name": season.league.name})],
    "erasing:delete_roster": [_fields()],
    "erasing:delete_player": [_namesake],
    "example:create": [_fields()],
    "draft:setup": [_fields(seconds=30)],
    "draft:begin": [_before_the_draft],
    "draft:links": [_fields(team=0)],
    "draft:step": [lambda season: _in_the_draft(season, player=position_in_draft(season, 6))],
    "draft:coach_pick": [lambda season: _in_the_draft(season, player=position_in_draft(season, 6))],
    "draft:shortlist": [lambda season: Post({"person": season.players[7].person.hex})],
    "draft:undo": [_in_the_draft],
    "draft:pause": [_fields()],
    "draft:end": [_in_the_draft],
    "draft:discard": [_in_the_draft],
    "draws:from_file": [_teams_in_the_file],
    "draws:make": [_fields()],
    "example:tour": [_example],
    "draws:tiers": [_fields(**{"tier0-name": "A", "tier0-teams": 2, "tier0-size": 4})],
    "draws:lift_crossing": [lambda season: Post({"lift": _revision(season).crossings.get().pk})],
    "draws:choose": [lambda season: Post(ids={"draw_id": season.roster.draws.earliest("pk").pk})],
    "draws:another": [_fields()],
    "draws:even_out": [_fields(by="totals")],
    "draws:longer": [_unproven],
    "draws:again": [_under_way],
    "draws:stop": [_under_way],
    "draws:move": [lambda season: _on_the_board(season, player=2, team=(_revision(season).assignment[2] + 1) % 3)],
    "draws:undo": [_on_the_board],
    "draws:redo": [_redo],
    "draws:lock": [lambda season: _on_the_board(season, player=2)],
    "draws:repair": [_on_the_board],
    "draws:take_choice": [_choice],
    "draws:replay": [_fields()],
    "sharing:publish": [_publish],
    "sharing:unpublish": [lambda season: Post({"replacing": _revision(season).pk})],
    "sharing:family_options": [_cell(full_names="on")],
    "sharing:make_family_link": [_link],
    "sharing:make_coach_links": [lambda season: _link(season, shows="each")],
    "sharing:make_league_link": [_link],
    "sharing:link": [_fields(shows="0")],
    "sharing:revoke": [_fields()],
    "site:tonight": [
        lambda season: Post({"playing": _ids(season, *range(9)), "action": "make"}),
        lambda season: Post({"playing": _ids(season, 0, 1), "newcomer": "Robin", "action": "add"}),
    ],
    "draws:latecomer": [
        lambda season: _on_the_board(season, player=PlayerFactory(roster=season.roster).pk),
        lambda season: _on_the_board(season, line="Robin"),
    ],
    "games:enter": [_fields(winner="first", day="2026-03-08", client_id="a" * 32)],
    "games:game": [_fields(first_score=1, second_score=1, day="2026-03-01", seen=0)],
    "games:delete": [_fields(seen=0)],
    "games:source": [_fields(source="learned")],
    "games:link": [_fields(revoke="")],
    "games:import": [_past_games],
    "games:take_back": [lambda season: Post({"batch": season.roster.games.exclude(batch=None).get().batch})],
    "brackets:start": [_start_bracket],
    "brackets:result": [_bracket_result],
    "brackets:seed": [_fields(version=0, team_0=3, team_1=2, team_2=1)],
    "brackets:share": [_fields()],
    "brackets:remove": [_fields(version=0)],
    "tryouts:start": [_start_tryout],
    "tryouts:setup": [_fields(cards_wanted=3, changed="cards_wanted")],
    "tryouts:open_or_close": [_fields(state="closed")],
    "tryouts:new_criterion": [_fields(name="Heading", weight=1)],
    "tryouts:edit_criterion": [
        _fields(name="Heading", weight=1),
        _fields(name="Heading", weight=1, kind="scale", lowest=1, highest=10),
    ],
    "tryouts:weigh_criterion": [lambda season: Post({"weight": _criterion(season).weight % 3 + 1})],
    "tryouts:move_criterion": [lambda season: Post({"to": "down", "seen": _criterion(season).position})],
    "tryouts:remove_criterion": [_fields()],
    "tryouts:restore_criterion": [_restore_criterion],
    "tryouts:new_day": [_fields(date="2099-01-01")],
    "tryouts:edit_day": [_fields(date="2099-01-01")],
    "tryouts:delete_day": [lambda season: Post(ids={"day_id": _other_day(season).pk})],
    "tryouts:look_again_on_phones": [_fields()],
    "tryouts:look_again_as_group": [_with_a_line],
    "tryouts:add_ready_set": [_fields(criteria="soccer-drills")],
    "tryouts:make_groups": [_make_groups],
    "tryouts:move_to_group": [_to_a_group],
    "tryouts:new_group": [lambda season: Post({"name": "Red", "evaluators": season.assignments[0].pk})],
    "tryouts:edit_group": [lambda season: Post({"name": "Red", "evaluators": season.assignments[0].pk})],
    "tryouts:delete_group": [_fields()],
    "tryouts:announce_groups": [_fields(action="hide")],
    "tryouts:add_evaluator": [_fields(name="Sam")],
    "tryouts:cells": [_entry],
    "tryouts:card_files": [
        lambda season: Post(
            {"day": season.roster.tryout.days.first().pk},
            file=f"player,evaluator,{_criterion(season)}\n{season.players[0]},Sam,4".encode(),
        )
    ],
    "tryouts:late": [_late],
    "tryouts:use_last_season": [_last_season],
    "tryouts:correct": [_fields(correct="yes")],
    "tryouts:leave_out": [_fields(left_out="yes")],
    "tryouts:player": [_fields(rating="70", reason="Known")],
    "tryouts:lift_override": [lambda season: Post({"override": season.roster.tryout.overrides.get().pk})],
    "phones:sync": [lambda season: Post(_parcel(season), as_json=True)],
    "phones:table_sync": [_table_tap],
    "tryouts:table_link": [_fields(action="replace"), _fields(action="revoke")],
    "tryouts:evaluators": [
        lambda season: Post({"names": "Sam", "known": season.league.evaluators.create(name="Kim").pk})
    ],
    "tryouts:bibs_only": [_fields(bibs_only="on")],
    "tryouts:slips_printed": [_fields(address="http://field.test")],
    "phones:phone_file": [lambda season: Post(file=json.dumps(_parcel(season)).encode())],
    "tryouts:fixes": [_merge, _swap, _division],
    "tryouts:evaluator": [_part],
    "tryouts:evaluator_access": [_fields(action="reissue")],
    "tryouts:mark": [_fields(present="no", bib="6", seen="6"), _fields(bib="60", seen="6")],
    "tryouts:walk_on": [
        lambda season: Post({"name": "Wanda", "bibs_from": "1", "division": season.roster.tryout.days.first().pk})
    ],
    "tryouts:bibs": [_earlier_bibs],
    "tryouts:undo_fix": [_fields()],
    "rosters:playing": [
        _fields(who="none"),
        lambda season: Post({"line": "Al", "choice": _ids(season, 0), "only_these": ""}),
    ],
    "rosters:examples": [lambda season: Post(ids={"roster_id": RosterFactory(league=season.league).pk})],
    "rosters:edit_player": [_cell(role="Striker", seen="")],
    "rosters:withdraw_player": [_fields()],
    "rosters:rules": [
        lambda season: Post({"pair-kind": "apart", "pair-first": _ids(season, 6), "pair-second": _ids(season, 7)}),
        lambda season: Post(
            {"team-kind": "lock", "team-player": _ids(season, 6), "team-team": season.roster.teams.first().pk}
        ),
    ],
    "rosters:restore_rule": [lambda season: Post({"kind": "apart", "players": "{} {}".format(*_ids(season, 6, 7))})],
    "rosters:remove_rule": [_fields()],
    "rosters:release_player": [lambda season: Post(ids={"player_id": season.players[4].pk})],
    "rosters:teams": [
        lambda season: Post(
            {"team-kind": "lock", "team-player": _ids(season, 6), "team-team": season.roster.teams.first().pk}
        )
    ],
    "rosters:edit_team": [_fields(name="Otters", seen="")],
    "rosters:merge_coach": [_merge_coach],
    "rosters:details": [_fields(shown="column:Phone")],
    "rosters:waiting": [_fields(largest_team=3)],
    "rosters:let_in": [lambda season: Post(ids={"player_id": PlayerFactory(roster=season.roster).pk})],
    "imports:preview": [_import],
    "imports:league_preview": [_import],
    "overview:make_teams": [_undrawn],
    "overview:set_up": [_set_up],
    "overview:nights": [_nights],
    "overview:waive_nights": [_fields()],
    "overview:volunteers": [lambda season: Post({"seen": _seen_on(season, "overview:volunteers")})],
    "overview:start_placing": [_newcomer],
    "overview:place": [_placing],
    "overview:publish": [_release],
    "overview:reviews": [lambda season: Post({"action": "open", "division": season.roster.pk})],
    "messages:families": [_told("families")],
    "messages:coaches": [_told("coaches")],
    "messages:stop": [_waiting_letter],
    "requests:add": [lambda season: Post({"asker": season.players[1].name, "wanted": season.players[2].name})],
    "requests:siblings": [_siblings],
    "requests:match": [
        lambda season: _open_request(season, player=season.players[2].pk),
        lambda season: _open_request(season, coach=season.roster.coaches.get().pk),
        lambda season: _open_request(season, team=season.roster.teams.first().pk),
    ],
    "requests:decide": [lambda season: _open_request(season, action="aside")],
    "leagues:account": [_fields(name="Robin", email="robin@example.org")],
    "leagues:new_league": [_fields(name="Hillside")],
    "leagues:league": [_fields(name="Hillside")],
    "leagues:invite": [_fields()],
    "leagues:remove_member": [_fields()],
    "leagues:revoke_invitation": [_fields()],
}
# These change nothing for somebody who is signed in to the season's league, and have tests of their own.
IDLE = {
    "draws:preview_tiers",
    "overview:find",
    "site:plan_new",
    "site:plan",
    "phones:phone_test",
    "leagues:password_reset",
    "leagues:new_password",
    "erasing:clear_all",
    "leagues:sign_in",
    "leagues:sign_out",
    "leagues:sign_up",
    "leagues:join",
    "leagues:open_lists",
    "leagues:renew_private_link",
}
