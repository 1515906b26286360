// What the volunteer sees: the server's last word, with the waiting taps laid over it.

import { Store } from "../phones/store.js";

const NOTHING = { digest: "", sheet: { is_open: false, players: [], days: [] } };
const NOT_HERE = { present: false, change: "", bib: "", group: "" };

const isAboutTheSame = (tap, other) => tap.kind !== "walk_on" && ["kind", "day", "player"].every((field) => tap[field] === other[field]);

export class Register extends Store {
  constructor(key, snapshot) {
    super(key, snapshot, NOTHING);
  }

  get sheet() {
    return this.server.sheet;
  }

  // Everyone on that day's list. A walk-on whom the server does not have yet goes by the id of their tap.
  arrivals(dayId) {
    const known = this.sheet.days.find(({ id }) => id === dayId)?.arrivals ?? [];
    const byId = new Map(this.sheet.players.map((player) => [player.id, { ...NOT_HERE, ...player }]));
    for (const arrival of known) Object.assign(byId.get(arrival.player) ?? {}, arrival);
    for (const tap of this.queue.all.filter(({ day }) => day === dayId)) {
      const arrival = byId.get(tap.player);
      if (tap.refused) {
        if (arrival) arrival.isRefused = true;
      } else if (arrival) {
        Object.assign(arrival, tap.kind === "bib" ? { bib: tap.bib } : { present: tap.present, change: tap.id }, { isWaiting: true });
      } else if (tap.kind === "walk_on" && !known.some(({ change }) => change === tap.id)) {
        byId.set(tap.id, { ...NOT_HERE, id: tap.id, name: tap.name, bib: tap.bib, walk_on: true, present: true, isWaiting: true, isNew: true });
      }
    }
    return [...byId.values()];
  }

  // Doing a thing again puts right what the server had turned down.
  add(fields) {
    for (const tap of this.queue.refused) {
      if (isAboutTheSame(tap, fields)) this.queue.drop(tap);
    }
    // If a bib that is still waiting is turned down, the server will have the one from before it.
    if (fields.kind === "bib") {
      const taps = [...this.queue.waiting.filter((tap) => isAboutTheSame(tap, fields)), fields];
      fields.based_on = [...new Set(taps.flatMap((tap) => tap.based_on))];
    }
    this.queue.add(fields);
    this.changed();
  }

  // A tap that did not count stays in the queue with the reason, until the volunteer has read it.
  takeAnswer({ results, snapshot }) {
    this.queue.reload();
    if (snapshot.sheet) this.takeSnapshot(snapshot);
    for (const { id, outcome } of results) {
      const tap = this.queue.taps.get(id);
      if (!tap) continue;
      const isReplaced = this.queue.all.some((other) => other.sequence > tap.sequence && isAboutTheSame(tap, other));
      // A later tap names this one, so while the tryout is closed they are all kept.
      if (outcome === "applied" || (isReplaced && outcome !== "closed")) this.queue.drop(tap);
      else this.queue.keep({ ...tap, refused: outcome });
    }
    for (const tap of this.sheet.is_open ? this.queue.refused : []) {
      if (tap.refused === "closed") this.queue.keep({ ...tap, refused: undefined });
    }
    this.changed();
  }

  takeSnapshot(snapshot) {
    this.server = snapshot;
    this.store();
  }

  forget() {
    super.forget();
    this.server = NOTHING;
    this.changed();
  }
}
