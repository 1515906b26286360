import pytest

from teamgen.site.erasing.mentions import Mentions, spellings


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Zoë Quill", "with ZOE  quill, please", "with […], please"),
        ("Zoe Quill", "Quill, Zoë; Bo", "[…]; Bo"),
        ("Zoe Quill", "zoe_quill@example.org and zoequill2", "[…]@example.org and […]2"),
        ("Zoe Ann Quill", "Zoe Quill's mum", "[…]'s mum"),
        ("Sean O'Neil", "Sean O’Neil or Sean ONeil", "[…] or […]"),
        ("Ann Lee", "Joann Lee and Ann Leeson", "Joann Lee and Ann Leeson"),
        ("Player 1", "Player 12, Player 1", "Player 12, […]"),
        ("王小明", "请和王小明一队", "请和[…]一队"),
        ("Jörg Weiß", "Straße: jorg weiss!", "Straße: […]!"),
        ("a+b (c)", "a+b c, aab c", "[…], aab c"),
    ],
)
def test_a_name_is_found_however_it_is_written_and_never_inside_another(name, text, left):
    assert Mentions(spellings(name)).blank(text) == left


def test_a_first_name_that_is_also_a_word_goes_only_with_its_capital():
    assert Mentions([], capitalised=["will"]).blank("She will pass to Will") == "She will pass to […]"
