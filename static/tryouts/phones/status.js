// Says where the scores are: on the server, or waiting on this phone.

import { byId, nameOf, say, setText } from "./dom.js";
import { FORMAT } from "./sender.js";
import { paintStatusButton } from "./status-button.js";

export function showStatus(cards, sender, { evaluator, name }) {
  const paint = () => {
    const { waiting, refused } = cards.queue;
    paintStatusButton(cards.queue, sender);
    byId("save-file").hidden = !waiting.length && !refused.length;
    for (const [kind, number] of [["held", cards.server.held], ["refused", refused.length]]) {
      byId(kind).hidden = !number;
      setText(byId(`${kind}-count`), String(number));
    }
  };
  cards.addEventListener("change", paint);
  sender.addEventListener("change", paint);
  sender.addEventListener("lost", ({ detail }) => showLost(detail, cards));
  paint();

  byId("send-now").addEventListener("click", () => {
    // A restored backup or an undo can bring their player back.
    cards.queue.refused.forEach((tap) => cards.queue.keep({ ...tap, refused: undefined }));
    cards.changed();
    sender.refresh();
  });
  byId("lost-seen").addEventListener("click", () => {
    byId("lost").hidden = true;
    byId("lost-list").replaceChildren();
  });
  byId("refused-discard").addEventListener("click", () => {
    cards.queue.refused.forEach((tap) => cards.queue.drop(tap));
    cards.changed();
  });
  for (const button of document.querySelectorAll("[data-save-file]")) {
    button.addEventListener("click", () => saveFile(cards.queue.all, evaluator, name));
  }
  addEventListener("beforeunload", (event) => cards.queue.unstored.size && event.preventDefault());
}

function showLost(taps, cards) {
  const { divisions } = cards.server;
  const players = divisions.flatMap(({ days }) => days).flatMap((day) => day.players.map((player) => [day.id, player]));
  for (const tap of taps) {
    const player = players.find(([day, { id }]) => day === tap.day && id === tap.player)?.[1];
    const criterion = divisions.flatMap(({ criteria }) => criteria).find(({ id }) => id === tap.criterion);
    const what = tap.criterion === null ? `“${tap.note}”` : `${criterion?.name ?? ""} ${tap.value ?? "–"}`;
    const textContent = player ? `${nameOf(player)}: ${what}` : what;
    byId("lost-list").append(Object.assign(document.createElement("li"), { textContent }));
  }
  byId("lost").hidden = false;
}

function saveFile(taps, evaluator, name) {
  const file = new Blob([JSON.stringify({ teamgen: FORMAT, evaluator, taps })], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${say("fileName", { name })}.json` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
