// Taps that the server has not answered for yet. Each has a storage key of its own, so two tabs never undo each other.

import { COPIES, TAPS, keys, newId, read, remove, write } from "../storage.js";

const DEVICE = "teamgen:device";

export const placeOf = ({ day, player, criterion }) => `${day}:${player}:${criterion ?? "note"}`;
export const contentOf = (tap) => (tap.criterion === null ? tap.note : tap.value);

export class Queue {
  constructor(owner) {
    this.prefix = `${TAPS}${owner}:`;
    this.device = { id: newId(), sequence: 0 };
    // Those that the browser had no room for. They last only as long as the page.
    this.unstored = new Map();
    this.taps = new Map();
    this.reload();
  }

  // Takes in what other tabs have added and sent.
  reload() {
    const stored = keys(this.prefix).map((key) => this.taps.get(key.slice(this.prefix.length)) ?? read(key));
    const all = [...stored.filter((tap) => tap?.id), ...this.unstored.values()];
    this.taps = new Map(all.sort((a, b) => a.sequence - b.sequence).map((tap) => [tap.id, tap]));
  }

  get all() {
    return [...this.taps.values()];
  }

  get waiting() {
    return this.all.filter((tap) => !tap.refused);
  }

  get refused() {
    return this.all.filter((tap) => tap.refused);
  }

  add(fields) {
    const stored = read(DEVICE) ?? this.device;
    const sequence = 1 + this.all.reduce((highest, tap) => Math.max(highest, tap.sequence), Math.max(stored.sequence, this.device.sequence));
    this.device = { id: stored.id, sequence };
    write(DEVICE, this.device);
    const tap = { id: newId(), device: stored.id, sequence, ...fields };
    this.keep(tap);
    return tap;
  }

  keep(tap) {
    this.taps.set(tap.id, tap);
    if (!write(this.prefix + tap.id, tap)) {
      // The copies of the server's data can be fetched again; a tap cannot.
      keys(COPIES).forEach(remove);
      if (!write(this.prefix + tap.id, tap)) return void this.unstored.set(tap.id, tap);
    }
    this.unstored.delete(tap.id);
  }

  drop(tap) {
    remove(this.prefix + tap.id);
    this.taps.delete(tap.id);
    this.unstored.delete(tap.id);
  }
}
