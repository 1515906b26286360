import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.core.management import BaseCommand, load_command_class

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
MANUAL = "\n".join(PAGES.values())


def links_of(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", PAGES[page]):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flags_of(command):
    return set(re.findall(r"--[a-z-]+", command.create_parser("teamgen", "any").format_usage()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/**/*.md")) <= {target for target, _ in links_of(ROOT / "README.md")}


def test_the_manual_stays_short():
    assert len(MANUAL.split()) <= 18_000


def test_every_picture_and_sample_is_used():
    files = {*ROOT.glob("docs/images/*"), *ROOT.glob("docs/guides/samples/*")}
    assert files
    assert files - {target for page in PAGES for target, _ in links_of(page)} == set()


def test_every_picture_has_alt_text():
    descriptions = re.findall(r"!\[(.*?)\]\(", MANUAL)
    assert descriptions
    assert all(descriptions)


def test_every_guide_is_walked():
    walks = "".join(test.read_text(encoding="utf-8") for test in ROOT.glob("tests/browser/guides/test_*.py"))
    walked = set(re.findall(r'with follow\("([\w-]+)"', walks))
    assert walked
    assert walked == {guide.stem for guide in ROOT.glob("docs/guides/*.md")}


@pytest.mark.parametrize("name", ["serve", "split", "rate", "learn", "backup", "restore"])
def test_every_flag_is_described(name):
    own = flags_of(load_command_class("teamgen.site", name)) - flags_of(BaseCommand())
    assert own
    assert [flag for flag in sorted(own) if flag not in MANUAL] == []


def test_every_setting_is_described():
    source = "".join(module.read_text(encoding="utf-8") for module in ROOT.glob("teamgen/*.py"))
    settings = set(re.findall(r'"(TEAMGEN_[A-Z_]+|DATABASE_URL)"', source))
    assert "TEAMGEN_DATA_DIR" in settings
    assert [name for name in sorted(settings) if name not in PAGES[ROOT / "docs/reference/settings.md"]] == []


def test_the_code_that_the_docs_name_exists():
    names = re.findall(r"`((?:rosters|tryouts|teamgen)(?:\.\w+)+)`", MANUAL)
    paths = re.findall(r"`((?:rosters|tryouts|teamgen|static|templates|tests)/[\w./-]*)`", MANUAL)
    code = [name for name in names if not name.endswith((".sqlite3", ".lock"))]
    assert len(code) > 20
    assert all(map(resolve_name, code))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_lists_rooms_that_exist():
    rows = re.findall(
        r"^\| \**`([a-z.]+)`\** \| (.+) \|$",
        PAGES[ROOT / "docs/reference/architecture.md"].split("## One score")[0],
        re.MULTILINE,
    )
    assert len(rows) == 6
    for package, rooms in rows:
        assert all(resolve_name(f"{package}.{room}") for room in re.findall(r"`(\w+)`", rooms))
