// Says where the table's taps are, and what to do about each one that did not count.

import { byId, say, setText } from "../phones/dom.js";
import { paintStatusButton } from "../phones/status-button.js";

const PLAYER_PROBLEMS = { outdated: "outdated", bib_taken: "bibTaken" };
const WALK_ON_PROBLEMS = { bib_taken: "walkOnBibTaken", same_walk_on: "sameWalkOn" };

function problemWith(tap, players) {
  if (tap.refused === "closed") return say("closed");
  if (tap.kind === "walk_on") return say(WALK_ON_PROBLEMS[tap.refused] ?? "walkOnRefused", tap);
  const player = players.find(({ id }) => id === tap.player);
  return player ? say(PLAYER_PROBLEMS[tap.refused] ?? "refused", { name: player.name, bib: tap.bib }) : say("gone");
}

export function showStatus(register, sender) {
  let shown = "";
  const paint = () => {
    paintStatusButton(register.queue, sender);
    const problems = [...new Set(register.queue.refused.map((tap) => problemWith(tap, register.sheet.players)))];
    byId("problems").hidden = !problems.length;
    if (problems.length && !register.queue.waiting.length) setText(byId("status-detail"), problems.join(" "));
    // The list is in a live region, which would read the same sentences out again.
    if (problems.join() === shown) return;
    shown = problems.join();
    byId("problem-list").replaceChildren(...problems.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  };
  register.addEventListener("change", paint);
  sender.addEventListener("change", paint);
  paint();

  byId("send-now").addEventListener("click", () => sender.refresh());
  byId("problems-seen").addEventListener("click", () => {
    register.queue.refused.forEach((tap) => register.queue.drop(tap));
    register.changed();
    byId("main").focus();
  });
  addEventListener("beforeunload", (event) => register.queue.unstored.size && event.preventDefault());
}
