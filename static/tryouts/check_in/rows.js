// The table's list. Rows are changed in place, so that news from the server takes away no focus and nothing typed.

import { fold } from "../fold.js";
import { byId, fromTemplate, say, setText, slot } from "../phones/dom.js";
import { readBib } from "./bibs.js";

const MOST_SHOWN = 250;

// "oneill" finds O'Neill, and "07" finds bib 7.
function fitsSearch({ name, bib }, search) {
  const words = search.split(/[\s,]+/).filter(Boolean);
  return words.every((word) => fold(name).includes(fold(word)) || (bib && bib === readBib(word)));
}

export class Rows {
  list = byId("arrivals");
  // By the player's id.
  items = new Map();

  // `show` is "", "absent" or "present". A search covers everyone.
  paint(arrivals, { day, search, show, needsBibs }) {
    const choices = JSON.stringify([day, search, show]);
    const isSameList = choices === this.choices;
    this.choices = choices;
    if (day !== this.day) this.items.clear();
    this.day = day;
    // Whoever was in sight stays there, so that a tap moves no row from under the thumb.
    const isWanted = (arrival) => !show || arrival.present === (show === "present") || (isSameList && this.items.has(arrival.id));
    const found = arrivals.filter((arrival) => (search ? fitsSearch(arrival, search) : isWanted(arrival)));
    const shown = found.slice(0, MOST_SHOWN);
    this.items = new Map(shown.map(({ id }) => [id, this.items.get(id) ?? fromTemplate("arrival-template")]));
    for (const arrival of shown) paintRow(this.items.get(arrival.id), arrival, needsBibs);
    this.arrange();
    byId("nobody").hidden = found.length > 0;
    setText(byId("nobody-text"), found.length ? "" : say(search ? "noMatch" : "nobody"));
    byId("add-searched").hidden = !search;
    setText(byId("more"), found.length > shown.length ? say("more", { count: found.length - shown.length }) : "");
  }

  arrange() {
    const wanted = new Set(this.items.values());
    for (const item of [...this.list.children]) {
      if (!wanted.has(item)) item.remove();
    }
    let place = this.list.firstElementChild;
    for (const item of wanted) {
      if (item === place) place = place.nextElementSibling;
      else this.list.insertBefore(item, place);
    }
  }
}

// With no text, takes the complaint away.
export function complain(box, text = "") {
  box.setAttribute("aria-invalid", String(Boolean(text)));
  setText(slot(box.closest("li, form"), "error"), text);
}

function paintRow(item, arrival, needsBibs) {
  const [box, button] = [item.querySelector("input"), item.querySelector("button")];
  const lacksBib = needsBibs && arrival.present && !arrival.bib;
  item.dataset.player = arrival.id;
  item.dataset.state = arrival.isWaiting ? "waiting" : "";
  setText(slot(item, "name"), arrival.name);
  setText(slot(item, "facts"), [arrival.walk_on && say("walkOn"), arrival.group].filter(Boolean).join(" · "));
  setText(slot(item, "warning"), arrival.isRefused ? say("rowNotSaved") : lacksBib ? say("needsBib") : "");
  // The box's default value is the bib that the volunteer saw before typing.
  if (box.value === box.defaultValue) box.value = box.defaultValue = arrival.bib;
  box.inputMode = /^\d*$/.test(arrival.bib) ? "numeric" : "text";
  box.setAttribute("aria-label", say("bibOf", arrival));
  button.classList.toggle("primary", arrival.present);
  button.setAttribute("aria-label", say(arrival.present ? "isHere" : "checkIn", arrival));
  box.disabled = button.disabled = Boolean(arrival.isNew);
}
