// The five buttons for one score.

import { DOUBLE_TAP } from "../../teamgen/site/guards.js";
import { fromTemplate } from "./dom.js";

const places = new WeakMap();

export function scale(place, label) {
  const element = fromTemplate("scale-template");
  element.setAttribute("aria-label", label);
  places.set(element, place);
  return element;
}

export function paintScales(root, cards) {
  for (const element of root.querySelectorAll(".scale")) {
    const place = places.get(element);
    const value = String(cards.get(place));
    element.classList.toggle("is-waiting", cards.isWaiting(place));
    if (element.dataset.value === value) continue;
    element.dataset.value = value;
    for (const button of element.children) button.setAttribute("aria-pressed", button.value === value);
  }
}

// A second tap on a score clears it, but not one that follows at once.
export function onScore(root, act) {
  let last = {};
  root.addEventListener("click", ({ target, timeStamp, detail }) => {
    const button = target.closest(".scale button");
    if (!button || (detail && button === last.button && timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds)) return;
    last = { button, timeStamp };
    act(places.get(button.parentElement), Number(button.value));
  });
}

export function hints({ looks_like: texts }) {
  const element = fromTemplate("hints-template", { 1: texts[0], 3: texts[1], 5: texts[2] });
  element.hidden = !texts.some(Boolean);
  return element;
}
