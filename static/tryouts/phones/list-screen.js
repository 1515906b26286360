// All the players: as tiles that open a card, or as rows of buttons for one criterion.

import { byId, fill, fromTemplate, nameOf, say, setText, slot } from "./dom.js";
import { fold } from "../fold.js";
import { captionOf, hints, scale } from "./scale.js";

// In letters. A longer name may need more than a tile's three lines.
const LONG_NAME = 24;

export class ListScreen {
  element = byId("list");

  constructor(view) {
    this.view = view;
    // The list's items, by player.
    this.items = new Map();
    // Those who stand first, to be looked at again.
    this.watched = new Set();
  }

  get players() {
    // A search covers all of the evaluator's groups.
    const { day, players, criterion, search } = this.view;
    return (search.trim() ? day.players : players).filter((player) => !player.skip.includes(criterion?.id));
  }

  get hasNames() {
    return this.view.day.players.some(({ name }) => name);
  }

  get words() {
    return fold(this.view.search).replace("#", " ").replace(/\b0+(?=\d)/g, "").split(/\s+/).filter(Boolean);
  }

  // Whose card Enter opens: the wearer of exactly this bib, or the only one with this name.
  get meant() {
    const { words, found } = this;
    const wearer = found.find((player) => fold(player.bib) === words[0]);
    return wearer ?? (found.length === 1 && words.length && !/\d/.test(words.join("")) ? found[0] : undefined);
  }

  // An exact bib comes first.
  get found() {
    const { words, view: { chosen, criterion } } = this;
    const tally = this.view.tally(criterion);
    if (!words.length) return this.players.filter((player) => !chosen.leftOnly || !tally(player).isDone || this.items.has(player.id));
    const has = (player, word) => fold(player.bib).replace(/^\D+/, "").startsWith(word) || fold(player.bib).startsWith(word) || fold(player.name).includes(word);
    const isExact = (player) => fold(player.bib) === words[0];
    return this.players.filter((player) => words.every((word) => has(player, word))).sort((a, b) => isExact(b) - isExact(a));
  }

  // Scores are no part of this, so a tap never moves a row from under the thumb.
  get shape() {
    const { cards, division, day, chosen, search } = this.view;
    return [cards.server.divisions.map(({ name }) => name), division, day.id, chosen, search];
  }

  // When someone checks in, the rows in sight stay where they are, so that the next tap lands on the right child.
  build() {
    const choices = JSON.stringify([this.view.day.id, this.view.chosen, this.view.search]);
    if (choices !== this.choices) this.items.clear();
    this.choices = choices;
    // Every card changes whom to watch. While the list is in sight, only the first and the last such change is shown.
    const { division: { watch = [] }, day, criterion } = this.view;
    if (!this.items.size || !this.watched.size || !watch.length) {
      const tally = this.view.tally(criterion);
      this.watched = new Set(day.players.filter((player) => watch.includes(player.id) && !tally(player).isDone).map(({ id }) => id));
    }
    const top = (id) => this.items.get(id)?.getBoundingClientRect().top;
    const anchor = [...this.items.keys()].find((id) => top(id) > innerHeight / 3);
    const before = top(anchor);
    this.buildChoices();
    this.buildPlayers();
    if (before && top(anchor)) scrollBy(0, top(anchor) - before);
  }

  buildChoices() {
    const { view } = this;
    const { division, day, criterion } = view;
    fill(byId("division"), view.cards.server.divisions, division);
    fill(byId("day"), division.days, day);
    const { groups = [] } = day;
    fill(byId("group"), groups.length > 1 ? [{ id: 0, name: say("allGroups") }, ...groups] : groups, view.group ?? (groups.length > 1 ? { id: 0 } : groups[0]), 1);
    byId("later").hidden = !view.laterSession;
    setText(byId("later-name"), view.today.name);
    byId("no-criteria").hidden = division.criteria.length > 0;
    fill(byId("criterion"), criterion ? division.criteria : [], criterion, 1);
    byId(criterion ? "by-criterion" : "by-player").checked = true;
    byId("left-only").checked = Boolean(view.chosen.leftOnly);
    byId("criterion-hints").replaceChildren(...(criterion ? [hints(criterion)] : []));
    setText(byId("criterion-caption"), criterion ? captionOf(criterion) : "");
    byId("search").placeholder = say(this.hasNames ? "findName" : "findBib");
    byId("search").inputMode = this.hasNames ? "search" : "numeric";
  }

  buildPlayers() {
    const { view, found } = this;
    const { criterion } = view;
    this.items = new Map(found.map((player) => [player.id, criterion ? this.row(player) : this.tile(player)]));
    const isListed = (player) => player.here || view.search.trim();
    const absent = found.filter((player) => !isListed(player));
    const watched = view.search.trim() ? [] : found.filter((player) => player.here && this.watched.has(player.id));
    const others = found.filter((player) => isListed(player) && !watched.includes(player));
    byId("watch").hidden = !watched.length;
    for (const [id, players] of [["watched-players", watched], ["players", others], ["absent-players", absent]]) {
      byId(id).className = criterion ? "runs" : this.hasNames ? "tiles" : "tiles bibs-only";
      byId(id).replaceChildren(...players.map((player) => this.items.get(player.id)));
    }
    byId("absent").hidden = !absent.length;
    setText(byId("absent-count"), String(absent.length));
    byId("nobody").hidden = found.length > absent.length;
    setText(byId("nobody"), say(view.search.trim() ? "noMatch" : this.players.some(({ here }) => here) ? "allDone" : "noPlayers"));
  }

  clear() {
    this.items.clear();
    for (const id of ["watched-players", "players", "absent-players"]) byId(id).replaceChildren();
  }

  tile(player) {
    const item = fromTemplate("tile-template", { bib: player.bib, name: player.name });
    item.firstElementChild.href = this.view.addressOf(player);
    const lengths = player.name.split(/[\s-]/).map((word) => word.length);
    item.style.setProperty("--letters", Math.max(1, ...lengths));
    item.classList.toggle("has-long-name", player.name.length > LONG_NAME);
    return item;
  }

  row(player) {
    const { day, criterion } = this.view;
    const item = fromTemplate("run-template", { bib: player.bib, name: player.name });
    item.append(scale(day, player, criterion, nameOf(player)));
    return item;
  }

  paint() {
    const tally = this.view.tally(this.view.criterion);
    const here = this.players.filter((player) => player.here);
    const done = here.filter((player) => tally(player).isDone).length;
    Object.assign(byId("progress"), { max: here.length || 1, value: done });
    setText(byId("progress-text"), say("progress", { done, all: here.length }));
    setText(byId("left-count"), String(here.length - done));
    for (const player of this.players) {
      const tile = this.items.get(player.id)?.querySelector(".tile");
      if (!tile) continue;
      const { given, wanted, isDone } = tally(player);
      tile.dataset.state = isDone ? "done" : given ? "begun" : "new";
      setText(slot(tile, "tally"), given && !isDone ? `${given}/${wanted}` : "");
    }
  }
}
