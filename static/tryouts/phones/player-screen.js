// One player's card.

import { USUAL } from "../gauges.js";
import { byId, fromTemplate, say, setText } from "./dom.js";
import { captionOf, gaugeOf, hints, scale } from "./scale.js";

export class PlayerScreen {
  element = byId("player");

  constructor(view) {
    this.view = view;
  }

  get shape() {
    const { day, player } = this.view;
    return [day.id, player, this.view.criteriaFor(player)];
  }

  get notePlace() {
    return { day: this.view.day.id, player: this.view.player.id, criterion: null };
  }

  build() {
    const { day, player } = this.view;
    setText(byId("player-bib"), player.bib);
    setText(byId("player-name"), player.name);
    byId("player-name").style.setProperty("--length", Math.max(1, player.name.length));
    byId("player-absent").hidden = player.here;
    byId("criteria").replaceChildren(...this.view.criteriaFor(player).map((criterion) => {
      const block = fromTemplate("criterion-template", { name: criterion.name, caption: captionOf(criterion) });
      block.append(scale(day, player, criterion, criterion.name), hints(criterion));
      return block;
    }));
    byId("hints-choice").hidden = !byId("criteria").querySelector(".hints:not([hidden])");
    setText(byId("hints-label"), say(this.view.criteriaFor(player).every((each) => gaugeOf(each).key === USUAL.key) ? "usualHints" : "hints"));
    byId("note").value = this.view.cards.get(this.notePlace) ?? "";
  }

  clear() {
    for (const id of ["player-name", "next-text"]) byId(id).replaceChildren();
  }

  paint() {
    const { previous, next } = this.neighbours;
    if (document.activeElement !== byId("note")) byId("note").value = this.view.cards.get(this.notePlace) ?? "";
    const tally = this.view.tally()(this.view.player);
    setText(byId("player-tally"), say("tally", tally));
    byId("player-tally").classList.toggle("good", tally.isDone);
    byId("show-hints").checked = !this.view.chosen.hidesHints;
    byId("criteria").classList.toggle("without-hints", !byId("show-hints").checked);
    byId("previous").disabled = !previous;
    setText(byId("next-text"), next ? say("next", { who: next.bib || next.name }) : say("finish"));
  }

  // Next passes over those who are done, and comes round again for any that were skipped.
  get neighbours() {
    const { day, player, players: watched } = this.view;
    const players = (watched.includes(player) ? watched : day.players).filter((other) => other.here || other === player);
    const at = players.indexOf(player);
    const tally = this.view.tally();
    const onward = [...players.slice(at + 1), ...players.slice(0, at)];
    return { previous: players[at - 1], next: onward.find((other) => !tally(other).isDone) };
  }
}
