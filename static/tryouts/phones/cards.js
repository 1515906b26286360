// What the evaluator sees: the server's last word, with the waiting taps laid over it.

import { contentOf, placeOf } from "./queue.js";
import { Store } from "./store.js";
import { newId } from "../storage.js";

const EMPTY = { divisions: [], cells: {}, digests: {}, moves: 0, held: 0, stamp: "" };
const placeOfCell = ([day, player, criterion]) => placeOf({ day, player, criterion });

export class Cards extends Store {
  constructor(evaluator, snapshot) {
    super(evaluator, snapshot, EMPTY);
  }

  changed() {
    this.latest = new Map(this.queue.waiting.map((tap) => [placeOf(tap), tap]));
    super.changed();
  }

  get(place) {
    const tap = this.latest.get(placeOf(place));
    return tap ? contentOf(tap) : this.server.cells[placeOf(place)]?.[0] ?? null;
  }

  isWaiting(place) {
    return this.latest.has(placeOf(place));
  }

  set(place, content) {
    const isNote = place.criterion === null;
    const earlier = isNote && this.latest.get(placeOf(place));
    const tap = this.queue.add({
      ...place,
      [isNote ? "note" : "value"]: content,
      based_on: this.server.cells[placeOf(place)]?.[1] ?? 0,
      moves: this.server.moves,
    });
    // Each keystroke is kept at once, and replaces the one before.
    if (earlier && earlier.moves === tap.moves) this.queue.drop(earlier);
    this.changed();
  }

  // `stamp` is the copy's when the request left: a snapshot is passed over if another tab has heard something since.
  // Returns the taps that lost to someone else's change.
  takeAnswer({ results, snapshot, moves }, stamp) {
    this.reload();
    const isLatest = stamp === this.server.stamp;
    const answered = results.map((result) => [this.queue.taps.get(result.id), result]).filter(([tap]) => tap);
    const lost = answered.filter(([tap, { outcome, cell }]) => outcome === "outdated" && this.latest.get(placeOf(tap)) === tap && String(cell[3]) !== String(contentOf(tap)));
    for (const [, { cell, outcome }] of answered) {
      if (cell && moves === this.server.moves) this.takeCell(cell);
      if (outcome === "held") this.server.held += 1;
    }
    if (snapshot && isLatest) this.takeSnapshot(snapshot);
    else this.store();
    for (const [tap, { outcome }] of answered) {
      if (outcome === "refused") this.queue.keep({ ...tap, refused: true });
      else this.queue.drop(tap);
    }
    this.changed();
    return lost.map(([tap]) => tap);
  }

  takeCell(cell) {
    const [content, revision] = cell.slice(3);
    if (revision >= (this.server.cells[placeOfCell(cell)]?.[1] ?? 0)) this.server.cells[placeOfCell(cell)] = [content, revision];
    this.server.digests.cells = "";
  }

  takeSnapshot({ divisions, cells, digests, moves, held }) {
    this.server = {
      divisions: divisions ?? this.server.divisions,
      cells: cells ? Object.fromEntries(cells.map((cell) => [placeOfCell(cell), cell.slice(3)])) : this.server.cells,
      digests,
      moves,
      held,
    };
    this.store();
  }

  store() {
    this.server.stamp = newId();
    super.store();
  }
}
