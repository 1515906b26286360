// Typing in the score grid as in a spreadsheet.

import { toast } from "../../site/toasts.js";
import { PasteError, planPaste } from "./pasting.js";
import { save, show } from "./saving.js";
import { allRows, below, beside, columnOf, following, grid, isNote, isScore, rowOf, say, scoreCellsIn, showColumn, shownRows } from "./table.js";

const PAUSE_IN_A_NOTE = 1500;

const body = grid.querySelector("tbody");
const find = document.getElementById("grid-find");
const undoButton = document.getElementById("grid-undo");
const goesDown = document.getElementById("grid-down");
const steps = [];

function enter(changes) {
  steps.push(new Map([...changes.keys()].map((cell) => [cell, cell.defaultValue])));
  undoButton.disabled = false;
  write(changes);
}

function write(changes) {
  for (const [cell, text] of changes) {
    const isNew = text !== cell.defaultValue || cell.ariaInvalid;
    show(cell, text);
    if (isNew) save(cell);
  }
}

function undo() {
  const step = steps.pop();
  undoButton.disabled = !steps.length;
  if (!step) return;
  write(step);
  step.keys().next().value?.focus();
}

const onward = (cell, by = 1) => (goesDown.checked ? below(cell, by) : following(cell, by));

function moveOn(cell) {
  // After the last score of a card that was looked up comes the next card's bib.
  const next = onward(cell) ?? (find.value && find);
  if (next) next.focus();
  if (next === find) find.select();
}

// Phone keyboards report no keys, so a score is taken from the input event.
body.addEventListener("input", ({ target: cell, data, inputType }) => {
  if (isNote(cell)) return save(cell, { after: PAUSE_IN_A_NOTE });
  const typed = inputType?.startsWith("delete") ? "" : (data ?? cell.value).normalize("NFKC");
  if (typed && !isScore(typed)) {
    show(cell, cell.defaultValue);
    return typed === " " ? moveOn(cell) : toast(say("notAScore"));
  }
  enter(new Map([[cell, typed]]));
  if (typed) moveOn(cell);
});

body.addEventListener("change", ({ target: cell }) => {
  if (isNote(cell) && cell.value !== cell.defaultValue) enter(new Map([[cell, cell.value]]));
});

const MOVES = {
  ArrowUp: (cell) => below(cell, -1),
  ArrowDown: (cell) => below(cell, 1),
  ArrowLeft: (cell) => (!isNote(cell) || cell.selectionEnd === 0) && beside(cell, -1),
  ArrowRight: (cell) => !isNote(cell) && beside(cell, 1),
  Enter: (cell, { shiftKey }) => below(cell, shiftKey ? -1 : 1),
  Backspace: (cell) => !isNote(cell) && !cell.value && onward(cell, -1),
};

body.addEventListener("keydown", (event) => {
  const { target: cell, key } = event;
  if (!cell.matches("input") || event.isComposing || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || isNote(cell)) return;
    event.preventDefault();
    return undo();
  }
  if (!isNote(cell)) cell.select();
  const next = MOVES[key]?.(cell, event);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

body.addEventListener("focusin", ({ target: cell }) => {
  if (!cell.matches("input")) return;
  if (!isNote(cell)) cell.select();
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  showColumn(columnOf(cell));
});

body.addEventListener("paste", (event) => {
  const { target: cell } = event;
  const text = event.clipboardData.getData("text/plain");
  if (!cell.matches("input") || (isNote(cell) && !/[\t\n]/.test(text.trim()))) return;
  event.preventDefault();
  try {
    const changes = planPaste(cell, text);
    enter(changes);
    toast(say("pasted", { count: changes.size }));
  } catch (error) {
    if (!(error instanceof PasteError)) throw error;
    toast(error.message, { bad: true });
  }
});

body.addEventListener("click", async ({ target }) => {
  const button = target.closest(".grid-rating button");
  if (!button) return;
  const dialog = document.getElementById("arithmetic");
  const address = grid.dataset.playerAddress.replace("/0/", `/${rowOf(button).dataset.player}/`);
  dialog.replaceChildren();
  await htmx.ajax("GET", address, { source: button, target: dialog }).catch(() => {});
  if (dialog.childElementCount) dialog.showModal();
});

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

find.addEventListener("input", () => {
  const wanted = fold(find.value);
  const wearer = wanted && allRows.find((row) => fold(row.querySelector(".grid-bib")?.textContent ?? "") === wanted);
  for (const row of allRows) row.hidden = wearer ? row !== wearer : !fold(row.cells[0].textContent).includes(wanted);
});

find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  shownRows().flatMap(scoreCellsIn)[0]?.focus();
});

undoButton.addEventListener("click", undo);
body.inert = false;

// On a phone the evaluators scroll sideways, and whose sheet this is must be in sight.
for (const current of document.querySelectorAll(".sheets [aria-current]")) {
  const strip = current.parentElement;
  strip.scrollLeft = current.offsetLeft - strip.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}
