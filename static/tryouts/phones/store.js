// What a phone keeps for one link: the server's last word, and the taps that are waiting. Its tabs share both.

import { Queue } from "./queue.js";
import { COPIES, forgetLink, read, write } from "../storage.js";

// A subclass adds `takeSnapshot(snapshot)`, which sets `server` and stores it.
export class Store extends EventTarget {
  constructor(owner, snapshot, empty) {
    super();
    this.key = COPIES + owner;
    this.queue = new Queue(owner);
    this.server = read(this.key) ?? { ...empty };
    if (snapshot) this.takeSnapshot(snapshot);
    this.changed();
    addEventListener("storage", () => this.reload());
  }

  reload() {
    this.queue.reload();
    const stored = read(this.key);
    // While storage is full, its copy is the older one.
    if (stored && !this.isUnstored) this.server = stored;
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  store() {
    this.server.link = location.pathname;
    this.isUnstored = !write(this.key, this.server);
  }

  forget() {
    forgetLink(location.pathname);
  }
}
