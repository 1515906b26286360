// Dropping a player on another swaps the two, and dropping them anywhere else on a team moves them there.
// Sortable carries the player and scrolls the page. It changes no list: the server's answer does that.

const HOLD_MS = 250;
const hint = Object.assign(document.createElement("div"), { className: "drop-hint", hidden: true });
document.body.append(hint);

let held = null;
let target = null;
let pointer = null;

export const isDragging = () => held !== null;

function targetAt({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const team = under?.closest(".line-up:not(.origin)");
  return team ? (under.closest(".player") ?? team) : null;
}

function aimAt(next) {
  target?.classList.remove("drop-target");
  target = next;
  target?.classList.add("drop-target");
  hint.hidden = !target;
}

function follow(event, words) {
  if (!held) return;
  if (event.type !== "scroll") pointer = event.touches?.[0] ?? event;
  if (!pointer) return;
  aimAt(targetAt(pointer));
  if (!target) return;
  const swaps = target.matches(".player");
  const name = target.querySelector(swaps ? ".name" : "h3").firstChild.textContent.trim();
  hint.textContent = (swaps ? words.swapWith : words.moveTo).replace("{}", () => name);
  const half = hint.offsetWidth / 2;
  hint.style.left = `${Math.min(Math.max(pointer.clientX, half), innerWidth - half)}px`;
  hint.style.top = `${pointer.clientY - 32}px`;
}

function sortableFor(list, frame, onDrop) {
  return Sortable.get(list) ?? new Sortable(list, {
    sort: false,
    forceFallback: true,
    fallbackOnBody: true,
    fallbackTolerance: 4,
    fallbackClass: "in-hand-item",
    ghostClass: "lifted-item",
    touchStartThreshold: 6,
    forceAutoScrollFallback: true,
    scrollSensitivity: 70,
    scrollSpeed: 14,
    onMove: () => false,
    onStart({ item }) {
      held = item.firstElementChild;
      pointer = null;
      held.closest(".line-up").classList.add("origin");
      frame.classList.add("is-dragging");
    },
    onEnd({ originalEvent }) {
      const [player, onto] = [held, target];
      held = null;
      aimAt(null);
      frame.classList.remove("is-dragging");
      frame.querySelector(".origin")?.classList.remove("origin");
      // Sortable swallows the click that ends a drag. Where none comes, it would swallow the next real one.
      setTimeout(() => document.body.click());
      if (player && onto && !originalEvent?.type.endsWith("cancel")) onDrop(player, onto);
    },
  });
}

export function allowDragging(frame, onDrop) {
  // A list is made sortable as it is first pressed, so that 200 teams cost nothing until then.
  const prepare = (event) => {
    const list = event.target.closest(".line-up > ul");
    if (!list) return;
    // A finger scrolls the page, unless it is on the grip or holds still for a moment.
    const byTouch = event.type === "touchstart" || event.pointerType === "touch";
    sortableFor(list, frame, onDrop).option("delay", byTouch && !event.target.matches(".grip") ? HOLD_MS : 0);
  };
  for (const type of ["pointerdown", "touchstart"]) frame.addEventListener(type, prepare, { capture: true, passive: true });
  for (const type of ["pointermove", "touchmove", "scroll"]) {
    document.addEventListener(type, (event) => follow(event, frame.dataset), { passive: true });
  }
  frame.addEventListener("contextmenu", (event) => Sortable.dragged && event.preventDefault());
}
