import pytest

from rosters.matching.mentions import Mentions, Own, Setting, words_of


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Zoë Quill", "with ZOE  quill, please", "with […], please"),
        ("Zoe Quill", "Quill, Zoë; Bo", "[…]; Bo"),
        ("Zoe Quill", "zoe_quill@example.org and zoequill2", "[…]@example.org and […]2"),
        ("Zoe Ann Quill", "Zoe Quill's mum", "[…]'s mum"),
        ("Sean O'Neil", "Sean O’Neil or Sean ONeil", "[…] or […]"),
        ("Ann Lee", "Joann and Leeson", "Joann and Leeson"),
        ("Zoe Quill", "Zoe Q. and zoe; Mr Quill", "[…]. and […]; Mr […]"),
        ("김민수", "민수와 같이", "[…]와 같이"),
        ("प्रिया शर्मा", "प्रिया के साथ", "[…] के साथ"),
        ("Player 1", "Player 12, Player 1", "Player 12, […]"),
        ("王小明", "请和王小明一队", "请和[…]一队"),
        ("Jörg Weiß", "Straße: jorg weiss!", "Straße: […]!"),
        ("a+b (c)", "a+b c, aab c", "[…], aab c"),
    ],
)
def test_a_name_is_found_however_it_is_written_and_never_inside_another(name, text, left):
    assert Mentions.of([name]).blank(text, Setting.PROSE) == left


@pytest.mark.parametrize(
    ("setting", "text", "left"),
    [
        (Setting.PROSE, "She will pass to Will", "She will pass to […]"),
        (Setting.PROSE, "keep her away from will", "keep her away from […]"),
        (Setting.PROSE, "Will improve", "[…] improve"),
        (Setting.READING, "Will improve", "Will improve"),
        (Setting.NAMES, "ada; will", "ada; […]"),
        (Setting.LABEL, "Green", "Green"),
        (Setting.LABEL, "Will's Wolves", "[…]'s Wolves"),
        (Setting.DATA, "Will or Will Green", "Will or […]"),
    ],
)
def test_a_name_that_is_also_a_word_goes_by_where_it_stands(setting, text, left):
    assert Mentions.of(["Will Green"]).blank(text, setting) == left


def test_others_keep_their_names():
    mentions = Mentions.of(["Sam Reyes"], spared=[words_of("Sam Hill"), ("sam", "h")])
    assert mentions.blank("Sam Hill, Sam H. or Sam", Setting.PROSE) == "Sam Hill, Sam H. or […]"
    assert mentions.blank("Kim Reyes", Setting.PROSE, own=Own(frozenset({"ana", "reyes"}))) == "Kim Reyes"
