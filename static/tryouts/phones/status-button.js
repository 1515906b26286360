// The button that says whether all taps are on the server, and the alerts about keeping them.

import { byId, say, setText } from "./dom.js";

export function paintStatusButton({ waiting, refused, unstored }, sender) {
  const isCutOff = sender.failures > 0 || sender.isRevoked;
  const count = waiting.length;
  byId("status").dataset.state = refused.length || (count && isCutOff) ? "stuck" : count ? "sending" : "saved";
  setText(byId("status-text"), count ? say("waiting", { count }) : say(refused.length ? "notSaved" : "saved", { count: refused.length }));
  setText(byId("status-signal"), sender.failures ? say("noSignal") : "");
  setText(byId("status-spoken"), isCutOff && count ? say("keptHere") : "");
  setText(byId("status-detail"), count ? say("waitingDetail", { count }) : say("savedDetail"));
  byId("revoked").hidden = !sender.isRevoked;
  byId("storage-full").hidden = !unstored.size;
}
