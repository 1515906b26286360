from contextlib import contextmanager

import pytest

from tests.browser.guides.walk import LAPTOP, Walk


@pytest.fixture
def follow(transactional_db, open_page):
    """`with follow("draft") as walk:` walks docs/guides/draft.md on an empty site, and must reach its end."""

    @contextmanager
    def follow_one(guide, device=LAPTOP):
        walk = Walk(guide, open_page(device))
        yield walk
        walk.finish()

    return follow_one
