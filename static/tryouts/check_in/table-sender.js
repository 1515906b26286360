// Sends the table's taps. Every answer brings the list up to date, since other tables change it too.

import { Sender } from "../phones/sender.js";

export class TableSender extends Sender {
  async exchange(taps) {
    this.wantsSnapshot = false;
    const answer = await this.ask({ taps, have: this.store.server.digest });
    if (answer) this.store.takeAnswer(answer);
  }
}
