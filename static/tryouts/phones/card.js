// The score card: joins the queue, the sender and the two screens.

import { Cards } from "./cards.js";
import { byId, setText } from "./dom.js";
import { ListScreen } from "./list-screen.js";
import { Pad } from "./pad.js";
import { PlayerScreen } from "./player-screen.js";
import { onScore, paintScales } from "./scale.js";
import { ScoreSender } from "./sender.js";
import { showStatus } from "./status.js";
import { View } from "./view.js";

const page = byId("score-card").dataset;
// The service worker's copy of the page has no snapshot.
const cards = new Cards(page.evaluator, JSON.parse(byId("snapshot")?.textContent ?? "null"));
byId("snapshot")?.remove();
const sender = new ScoreSender(page.sync, cards);
const view = new View(cards, page.evaluator);
const list = new ListScreen(view);
const card = new PlayerScreen(view);
const pad = new Pad(cards, score);

let built = "";
let listScroll = 0;

function render() {
  const screen = view.division && (view.player ? card : list);
  byId("nothing-open").hidden = Boolean(screen);
  for (const each of [list, card]) {
    each.element.hidden = each !== screen;
    if (each !== screen) each.clear();
  }
  setText(byId("where"), screen ? [view.division.name, ...(view.division.days.length > 1 ? [view.day.name] : [])].join(" · ") : "");
  const shape = JSON.stringify(screen?.shape);
  if (shape !== built) screen?.build();
  built = shape;
  if (!screen) return;
  screen.paint();
  paintScales(screen.element, cards);
}

// All cards share one step of the history, so that going back always leads to the list.
function open(player) {
  view.noteWork();
  if (view.player) {
    history.replaceState(history.state, "", view.addressOf(player));
  } else {
    listScroll = scrollY;
    history.pushState("from the list", "", view.addressOf(player));
  }
  view.search = byId("search").value = "";
  arrive();
}

function close() {
  if (history.state) return history.back();
  history.replaceState(null, "", location.pathname);
  arrive();
}

function arrive() {
  render();
  if (!view.division) return;
  byId(view.player ? "player-heading" : "list").focus({ preventScroll: true });
  scrollTo(0, view.player ? 0 : listScroll);
}

function choose(choices) {
  view.choose(choices);
  render();
}

function chooseDay(day) {
  view.chooseDay(day);
  render();
}

function score(place, content) {
  view.noteWork();
  cards.set(place, content);
  sender.sendWithin(0);
  navigator.vibrate?.(10);
}

const on = (id, type, act) => byId(id).addEventListener(type, act);

on("division", "change", ({ target }) => choose({ division: Number(target.value) }));
on("day", "change", ({ target }) => chooseDay(Number(target.value)));
on("group", "change", ({ target }) => choose({ group: Number(target.value) }));
on("go-later", "click", () => chooseDay(view.today.id));
on("criterion", "change", ({ target }) => choose({ criterion: Number(target.value) }));
on("modes", "change", ({ target }) => choose({ mode: target.value }));
on("left-only", "change", ({ target }) => choose({ leftOnly: target.checked }));
on("show-hints", "change", ({ target }) => choose({ hidesHints: !target.checked }));
on("search", "input", ({ target }) => {
  view.search = target.value;
  render();
});
on("find", "submit", (event) => {
  event.preventDefault();
  if (list.meant && !view.criterion) open(list.meant);
  else byId("search").blur();
});
on("list", "click", (event) => {
  const tile = event.target.closest(".tile");
  if (!tile) return;
  event.preventDefault();
  open(view.day.players.find((player) => view.addressOf(player) === tile.hash));
});
on("previous", "click", () => open(card.neighbours.previous));
on("next", "click", () => (card.neighbours.next ? open(card.neighbours.next) : close()));
on("to-list", "click", close);
on("note", "input", ({ target }) => {
  cards.set(card.notePlace, target.value);
  sender.sendWithin(2000);
});
on("note", "change", () => sender.sendWithin(0));
onScore(byId("score-card"), cards, { set: score, ask: (question) => pad.open(question) });

history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
cards.addEventListener("change", render);
render();
showStatus(cards, sender, page);
sender.start();
// Without one, as on plain HTTP, everything works but reopening with no signal.
navigator.serviceWorker?.register(page.worker).catch(() => {});
