from datetime import date

import pytest

from rosters.common.messages import UnreadableError
from rosters.common.spreadsheets import xlsx_bytes
from rosters.matching.players import Directory
from teamgen.draws.games.files.reader import read_games

KNOWN = Directory((at, name, "") for at, name in enumerate(["Zoë", "Bo", "Cal", "Dee", "Mia Lee"]))
SIDES = [("Zoë Bo", "Cal Dee"), ("Zoë Cal", "Bo Dee")]
CLEAN = "date,team_1,team_2,score_1,score_2\n2026-01-13,Zoë;Bo,Cal;Dee,6,3\n2026-01-20,Zoë;Cal,Bo;Dee,2,6\n"
WITH_SCORES = {
    "clean": CLEAN,
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "workbook": xlsx_bytes([("Notes", [["Hello"]]), ("Games", [line.split(",") for line in CLEAN.splitlines()])]),
    "semicolons": 'Date;Team 1;Team 2;Score 1;Score 2\n13.01.2026;"Zoë;Bo";"Cal;Dee";6,0;3\n'
    "20.01.2026;Zoë, Cal;Bo, Dee;2;6",
    "title and totals": "Tuesday games,,,,\n\n" + CLEAN + "Total,,,8,9\n",
    "newest first": "date,team_1,team_2,score\n1/20/2026,Zoë & Cal,Bo & Dee,2-6\n1/13/2026,Zoë / Bo,Cal and Dee,6 : 3",
    "turned": "score_2,team_2,date,team_1,score_1\n3,Cal;Dee,2026-01-13,Zoë;Bo,6\n6,Bo;Dee,2026-01-20,Zoë;Cal,2",
    "four players": "Date,Player 1,Player 2,Player 3,Player 4,Score\n2026-01-13,Zoë,Bo,Cal,Dee,6/3\n"
    "2026-01-20,Zoë,Cal,Bo,Dee,2/6",
    "four players, shuffled": "Player 3,Player 1,Score,Player 4,Player 2,Date\nCal,Zoë,6/3,Dee,Bo,2026-01-13\n"
    "Bo,Zoë,2/6,Dee,Cal,2026-01-20",
    "teams and players": "id,date,team1_player1,team2_player1,team1_player2,team2_player2,result,notes\n"
    "1,2026-01-13 19:30,Zoë,Cal,Bo,Dee,6/3,Bo served\n2,2026-01-20 19:30,Zoë,Bo,Cal,Dee,2/6,",
    "letters": "day,A1,A2,B1,B2,A score,B score\n13 Jan 2026,Zoë,Bo,Cal,Dee,6,3\n20 Jan 2026,Zoë,Cal,Bo,Dee,2,6",
    "numbers and letters": "date,player1a,player1b,player2a,player2b,score1,score2,points1,points2\n"
    "2026-01-13,Zoë,Bo,Cal,Dee,6,3,3,0\n2026-01-20,Zoë,Cal,Bo,Dee,2,6,0,3",
    "colours": "date,red_defence,red_attack,blue_defence,blue_attack,blue_goals,red_goals,winner\n"
    "2026-01-13,Zoë,Bo,Cal,Dee,3,6,Red\n2026-01-20,Zoë,Cal,Bo,Dee,6,2,Blue",
    "named teams": "date,home team,home players,away team,away players,score\n"
    "2026-01-13,Owls,Zoë;Bo,Bats,Cal;Dee,6-3 (2-1)\n"
    "2026-01-20,Owls,Zoë;Cal,Bats,Bo;Dee,2-6",
    "opponents": "date,player,partner,opponent 1,opponent 2,score\n2026-01-13,Zoë,Bo,Cal,Dee,6-3\n"
    "2026-01-20,Zoë,Cal,Bo,Dee,2-6",
    "another language": "Fecha,Jugador 1,Jugador 2,Jugador 3,Jugador 4,Resultado\n13/01/2026,Zoë,Bo,Cal,Dee,6/3\n"
    "20/01/2026,Zoë,Cal,Bo,Dee,2/6",
    "the winner's score first": "date,team a,team b,winner,score\n2026-01-13,Zoë;Bo,Cal;Dee,A,6-3\n"
    "2026-01-20,Zoë;Cal,Bo;Dee,B,6-2",
    "scores by winner": "date,team a,team b,winner,winning score,losing score\n2026-01-13,Zoë;Bo,Cal;Dee,A,6,3\n"
    "2026-01-20,Zoë;Cal,Bo;Dee,Bo;Dee,6,2",
    "a column for each player": "Week,Date,Zoë,Bo,Cal,Dee,Mia Lee,Score A,Score B\n1,2026-01-13,A,A,B,B,,6,3\n"
    "2,2026-01-20,a,b,a,b,-,2,6",
}


def games(source, **choices):
    found = read_games(source, KNOWN, **choices).games
    return [(game.day, " ".join(game.first), " ".join(game.second), game.outcome, game.score) for game in found]


@pytest.mark.parametrize("source", WITH_SCORES.values(), ids=WITH_SCORES)
def test_a_file_as_people_keep_it_gives_the_same_games(source):
    assert games(source) == [(date(2026, 1, 13), *SIDES[0], 1, (6, 3)), (date(2026, 1, 20), *SIDES[1], -1, (2, 6))]


@pytest.mark.parametrize(
    "source",
    [
        "winners,losers\nZoë;Bo,Cal;Dee",
        "Loser 1,Loser 2,Winner 1,Winner 2\nCal,Dee,Zoë,Bo",
        "Zoë,Bo,Cal,Dee\nW,W,L,L",
        "team_1,team_2,winner\nZoë;Bo,Cal;Dee,Team 1",
        "team_1,team_2,score_1,score_2,winner\nZoë;Bo,Cal;Dee,,,1",
    ],
)
def test_a_winner_needs_no_score(source):
    assert games(source) == [(None, *SIDES[0], 1, None)]


@pytest.mark.parametrize(
    "source",
    [
        "winners,losers,score\nZoë;Bo,Cal;Dee,6-4 3-6 7-6(5)",
        "team_1,team_2,set 1,set 2,set 3,sets won\nZoë;Bo,Cal;Dee,6/4,3/6,7/6,2",
        "team_1,team_2,set1_team1,set1_team2,set2_team1,set2_team2,set3_team1,set3_team2\nZoë;Bo,Cal;Dee,6,4,3,6,7,6",
        "team_1,team_2,set 1 a,set 1 b,set 2 a,set 2 b,set 3 a,set 3 b\nZoë;Bo,Cal;Dee,6,4,3,6,7,6",
    ],
)
def test_each_set_is_a_game(source):
    assert [game[-1] for game in games(source)] == [(6, 4), (3, 6), (7, 6)]


def test_a_nights_date_is_written_once_and_the_order_of_the_rows_shows_how_to_read_it():
    rows = "date,team_1,team_2,score\n6/1/2026,Bo,Cal,1-0\n,Bo,Dee,2-0\n3/2/2026,Bo,Cal,3-0\n10/2/2026,Bo,Cal,4-0"
    assert [(game[0].day, game[0].month) for game in games(rows)] == [(6, 1), (6, 1), (3, 2), (10, 2)]


def test_a_date_that_could_be_either_is_noted_and_can_be_settled():
    rows = "date,team_1,team_2,score\n1/3/2026,Bo,Cal,1-0"
    assert "month first" in str(read_games(rows, KNOWN).notes[0])
    assert games(rows, day_first=True)[0][0] == date(2026, 3, 1)


def test_a_game_that_is_not_played_yet_is_left_out_with_a_note():
    file = read_games(CLEAN + "2026-01-27,Zoë;Bo,Cal;Dee,,", KNOWN)
    assert (len(file.games), str(file.notes[0])[-12:]) == (2, "left out: 4.")


def test_one_who_plays_both_positions_is_one_player():
    assert games("red back,red front,blue back,blue front,score\nBo,Bo,Cal,,10-4")[0][1:3] == ("Bo", "Cal")


def test_a_last_name_first_is_one_player():
    assert read_games('team_1,team_2,score\n"Lee, Mia",Bo,1-0', KNOWN).games[0].first == ("Lee, Mia",)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (CLEAN.replace("6,3", "6,3o"), "Line 2: .*“3o”"),
        (CLEAN.replace("6,3", "6,"), "Line 2: a side's score"),
        (CLEAN.replace("6,3", "-1,3"), "Line 2: .*“-1”"),
        (CLEAN.replace("Cal;Dee", ""), "Line 2: one side has no players"),
        (CLEAN.replace("Cal;Dee", "Cal,Dee"), "Line 2: it has more cells"),
        (CLEAN.replace("2026-01-20", "Tuesday"), "Line 3: “Tuesday” is not a date"),
        ("date,team_1,team_2,score\n2026-01-13,Bo,Cal,2026-06-03", "turned the score into the date"),
        ("date,team_1,team_2,score\n2026-01-13,Bo,Cal,03-Jun", "turned the score into the date"),
        ("team_1,team_2,score_1,score_2,winner\nBo,Cal,1,2,Bo", "1-2 does not fit the winner"),
        ("team_1,team_2,winner\nBo,Cal,Dee", "“Dee” does not say which side won"),
        ("Zoë,Bo,Cal,Dee,score\nA,A,B,B,1-0\nA,A,B,B,1-0\nA,A,B,Q,1-0", "Line 4: “Q” under Dee"),
        ("Zoë,Bo,Cal,Dee,score\nred,red,blue,blue,1-0", "whose score comes first"),
        ("team_1,team_2\nBo,Cal", "No column has the result"),
        ("name,rating\nBo,3", "two sides were not found"),
        ("", "no games"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_line_and_value(source, error):
    with pytest.raises(UnreadableError, match=error):
        read_games(source, KNOWN)
