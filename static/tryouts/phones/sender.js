// Sends the queue in the background, one request at a time, until the server has answered for every tap.

import { newId } from "../storage.js";

export const FORMAT = 1;
const BATCH = 100;
const POLL_MS = 15_000;
const TIMEOUT_MS = 12_000;
const RETRY_MS = [1000, 2000, 3000, 5000, 8000];

export class Sender extends EventTarget {
  constructor(address, cards) {
    super();
    this.address = address;
    this.cards = cards;
    this.failures = 0;
    this.isRevoked = false;
    this.wantsSnapshot = true;
    this.due = Infinity;
  }

  start() {
    const wake = () => {
      this.cards.reload();
      this.refresh();
    };
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.sendWithin(0) : wake()));
    setInterval(() => document.hidden || this.refresh(), POLL_MS);
    this.refresh();
  }

  refresh() {
    this.wantsSnapshot = true;
    this.sendWithin(0);
  }

  sendWithin(delay) {
    const due = performance.now() + delay;
    if (due >= this.due) return;
    clearTimeout(this.timer);
    this.due = due;
    this.timer = setTimeout(() => this.send(), delay);
  }

  async send() {
    this.due = Infinity;
    const taps = this.cards.queue.waiting.slice(0, BATCH);
    if (this.isSending || this.isRevoked || !(taps.length || this.wantsSnapshot)) return;
    this.isSending = true;
    try {
      await this.exchange(taps);
      this.failures = 0;
    } catch {
      this.failures += 1;
      this.wantsSnapshot = true;
    }
    this.isSending = false;
    this.dispatchEvent(new Event("change"));
    this.sendWithin(this.pause());
  }

  pause() {
    if (this.failures) return RETRY_MS[Math.min(this.failures, RETRY_MS.length) - 1] * (0.75 + Math.random() / 2);
    const isTyping = this.cards.queue.waiting.every((tap) => tap.criterion === null);
    return isTyping && !this.wantsSnapshot ? 2000 : 0;
  }

  async exchange(taps) {
    const { digests, stamp } = this.cards.server;
    const request = { teamgen: FORMAT, request: newId(), taps, have: this.wantsSnapshot ? digests : undefined };
    this.wantsSnapshot = false;
    const answer = await this.post(request);
    if (answer.teamgen === FORMAT && answer.error === "link") {
      this.isRevoked = true;
      return this.cards.forget();
    }
    // A captive portal or a cache can answer 200 too, but not with this request's id.
    if (answer.teamgen !== FORMAT || answer.request !== request.request) throw new Error("Not teamgen's answer");
    const lost = this.cards.takeAnswer(answer, stamp);
    const isSurprised = answer.results.some(({ outcome }) => outcome !== "applied") || answer.moves !== this.cards.server.moves;
    if (isSurprised && !answer.snapshot) this.wantsSnapshot = true;
    if (lost.length) this.dispatchEvent(new CustomEvent("lost", { detail: lost }));
  }

  async post(request) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(this.address, { method: "POST", headers, body: JSON.stringify(request), signal: abort.signal });
      return await response.json();
    } finally {
      clearTimeout(timer);
    }
  }
}
