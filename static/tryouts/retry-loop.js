// Talks to the server one request at a time, and tries again, ever less eagerly, for as long as that fails.

const RETRY_MS = [1000, 2000, 3000, 5000, 8000];

export class RetryLoop {
  // `exchange` makes one request and throws if it fails. `isWanted` says whether there is any reason for one now.
  // `settled` is told after each, and `pause` gives the milliseconds until the next, where none has failed.
  constructor({ exchange, isWanted, settled, pause }) {
    Object.assign(this, { exchange, isWanted, settled, pause });
    this.failures = 0;
    this.due = Infinity;
  }

  runWithin(delay) {
    if (performance.now() + delay < this.due) this.runAfter(delay);
  }

  runAfter(delay) {
    clearTimeout(this.timer);
    this.due = performance.now() + delay;
    this.timer = setTimeout(() => this.run(), delay);
  }

  async run() {
    this.due = Infinity;
    if (this.isBusy || !this.isWanted()) return;
    this.isBusy = true;
    try {
      await this.exchange();
      this.failures = 0;
    } catch {
      this.failures += 1;
    }
    this.isBusy = false;
    this.settled();
    this.runWithin(this.failures ? this.retryDelay() : this.pause());
  }

  // Uneven, so that a field of phones does not come back all at once.
  retryDelay() {
    const usual = RETRY_MS[Math.min(this.failures, RETRY_MS.length) - 1];
    return usual * (0.75 + Math.random() / 2);
  }
}

// The time limit also covers reading the answer.
export function postJson(address, body, { timeout, headers = {} }) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), timeout);
  return fetch(address, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal: abort.signal,
  });
}
