"""A visitor with no account who does the costliest things that the site allows, one after another."""

import random
import re
import socket
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import combinations, product

from benchmarks.scratch_site import CSRF_TOKEN, Answer, Browser

SYLLABLES = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru", "sa", "te", "vi", "wo", "zu"]
WORDS = ["".join(parts).title() for parts in product(SYLLABLES, repeat=3)]
UPLOADS, UPLOAD_BYTES = 40, 12_000_000
NO_FREE_WORKER = b"The server is busy with other people"


def names(count: int) -> list[str]:
    chance = random.Random(count)
    return [f"{chance.choice(WORDS)} {WORDS[number % len(WORDS)]}" for number in range(count)]


def tangled_list() -> str:
    """Nearly every second pair of 32 players is to be apart, so it is hard to tell whether the rules can hold."""
    chance = random.Random(1)
    pairs = [pair for pair in combinations(names(32), 2) if chance.random() < 0.62]
    codes = {name: ";".join(f"c{at}" for at, pair in enumerate(pairs) if name in pair) for name in names(32)}
    return "name,rating,apart\n" + "\n".join(f"{name},{chance.randint(1, 99)},{codes[name]}" for name in codes)


def table(header: str, count: int, cell: Callable[[int], object]) -> str:
    return f"name,{header}\n" + "\n".join(f"{name},{cell(number)}" for number, name in enumerate(names(count)))


class HeavyGuest:
    def __init__(self, port: int, email: str) -> None:
        self.port, self.email = port, email
        self.cookie = f"csrftoken={CSRF_TOKEN}"
        # A refusal is a right answer. A failure is not.
        self.statuses: Counter[int] = Counter()
        self.turned_away = 0
        self.held_open = ExitStack()

    def deeds(self) -> list[Callable[[], None]]:
        return [
            self.press_make_teams_eight_times,
            self.paste_own_lock_names,
            self.paste_fifty_codes_each,
            self.erase_a_much_requested_child,
            self.leave_uploads_unfinished,
            self.start_many_lists,
            self.send_blank_passwords,
            self.open_the_largest_list,
        ]

    def press_make_teams_eight_times(self) -> None:
        address = self._new_list()
        form = {"action": "make", "split_by": "teams", "split_number": 8, "method": "fairest", "use_skill": "on"}
        self._post(address, {"paste": tangled_list()})
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _press: self._post(address, form), range(8)))

    def start_many_lists(self) -> None:
        form = {"paste": table("rating", 120, lambda number: number * 37 % 997), "action": "make"}
        addresses = [self._new_list() for _list in range(24)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda address: self._post(address, form), addresses))

    def paste_own_lock_names(self) -> None:
        self._paste_and_delete(table("lock", 500, lambda number: f"The {WORDS[number]}s"))

    def paste_fifty_codes_each(self) -> None:
        codes = table("apart", 5000, lambda number: ";".join(f"c{(number + at * 97) % 9000}" for at in range(50)))
        self._paste_and_delete(codes)

    def erase_a_much_requested_child(self) -> None:
        address, wanted = self._new_list(), names(2000)[0]
        self._post(address, {"paste": table("friends", 2000, lambda number: wanted if number else "")})
        page = self._get(f"{address}?search={wanted.replace(' ', '+')}").body.decode()
        player = re.findall(r"/players/(\d+)/", page)[0]
        self._post(f"/players/{player}/delete/", {})

    def open_the_largest_list(self) -> None:
        self._paste_and_delete(table("rating", 5000, lambda number: number % 97))

    def leave_uploads_unfinished(self) -> None:
        head = f"POST /new/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {UPLOAD_BYTES}\r\n\r\n"
        for _upload in range(UPLOADS):
            upload = self.held_open.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=60))
            upload.sendall(head.encode() + bytes(UPLOAD_BYTES - 1))

    def send_blank_passwords(self) -> None:
        for _attempt in range(30):
            self._post("/sign-in/", {"username": self.email, "password": ""})

    def _paste_and_delete(self, text: str) -> None:
        address = self._new_list()
        self._post(address, {"paste": text})
        self._get(address)
        self._post(f"{address}delete/", {})

    def _new_list(self) -> str:
        answer = self._post("/new/", {"action": "import"})
        if not answer.location:
            raise ValueError(f"A new list was answered with {answer.status}.")
        self.cookie = "; ".join([self.cookie, *answer.cookies])
        return answer.location

    def _get(self, path: str) -> Answer:
        return self._ask(lambda browser: browser.get(path))

    def _post(self, path: str, form: dict[str, object]) -> Answer:
        return self._ask(lambda browser: browser.post(path, form))

    def _ask(self, send: Callable[[Browser], Answer]) -> Answer:
        browser = Browser(self.port)
        browser.headers |= {"Cookie": self.cookie, "X-CSRFToken": CSRF_TOKEN}
        # Told to wait, the guest waits, so that nothing on the list is left undone.
        while (answer := send(browser)).retry_after or NO_FREE_WORKER in answer.body:
            self.statuses[answer.status] += 1
            self.turned_away += not answer.retry_after
            time.sleep(answer.retry_after or 1)
        browser.connection.close()
        self.statuses[answer.status] += 1
        if answer.status >= 500 or answer.status in (403, 404):
            raise ValueError(f"The guest was answered with {answer.status}.")
        return answer
