"""An evaluator's phone, as docs/reference/phone-format.md describes it."""

import json
import random
import uuid
from typing import Any

from benchmarks.scratch_site import Browser

Tap = dict[str, Any]


class Phone:
    def __init__(self, port: int, token: str, seed: int) -> None:
        self.browser, self.address = Browser(port), f"/e/{token}/sync/"
        self.chance, self.device = random.Random(seed), uuid.uuid4().hex
        self.digests: dict[str, str] = {}
        self.made: list[Tap] = []
        self.confirmed: list[Tap] = []
        snapshot = self.refresh()
        (division,) = snapshot["divisions"]
        self.day = division["today"]
        self.revisions = {(player, criterion): revision for _, player, criterion, _, revision in snapshot["cells"]}
        self.cells = [
            (player["id"], criterion["id"])
            for player in division["days"][0]["players"]
            for criterion in division["criteria"]
        ]

    def refresh(self) -> dict[str, Any]:
        snapshot = self._ask({"taps": [], "have": self.digests})["snapshot"]
        self.digests, self.moves = snapshot["digests"], snapshot["moves"]
        return snapshot

    def tap(self) -> None:
        """Score a cell, and send it with any that are still waiting."""
        cell = self.chance.choice(self.cells)
        place = {"day": self.day, "player": cell[0], "criterion": cell[1], "based_on": self.revisions.get(cell, 0)}
        identity = {"id": uuid.uuid4().hex, "device": self.device, "sequence": len(self.made) + 1}
        self.made.append({**identity, **place, "value": self.chance.randint(1, 5), "moves": self.moves})
        self.send_waiting()

    def send_waiting(self) -> None:
        waiting = self.made[len(self.confirmed) :]
        results = self._ask({"taps": waiting})["results"]
        if [(each["id"], each["outcome"]) for each in results] != [(tap["id"], "applied") for tap in waiting]:
            raise ValueError(f"Not all taps were applied: {results}")
        self.confirmed += waiting

    def _ask(self, fields: dict[str, Any]) -> dict[str, Any]:
        body = json.dumps({"teamgen": 1, "request": "r", **fields})
        answer = self.browser.send("POST", self.address, body, {"Content-Type": "application/json"})
        if answer.status != 200:
            raise ValueError(f"The server answered {answer.status}.")
        return json.loads(answer.body)

    def lost(self) -> int:
        """Confirmed taps that are not in the score log, and scores that differ from the last tap that is."""
        from tryouts.models import Score, ScoreEvent

        logged = set(ScoreEvent.objects.filter(device=self.device).values_list("client_id", flat=True))
        stored = Score.objects.filter(device=self.device).values_list("card__player", "criterion", "value")
        latest = {(tap["player"], tap["criterion"]): tap["value"] for tap in self.made if tap["id"] in logged}
        wrong = {(*cell, value) for cell, value in latest.items()} ^ set(stored)
        return sum(tap["id"] not in logged for tap in self.confirmed) + len(wrong)
