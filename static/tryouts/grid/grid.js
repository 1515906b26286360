// Typing in the score grid as in a spreadsheet.

import { fold } from "../fold.js";
import { toast } from "../../teamgen/site/toasts.js";
import { askAboutOddValues } from "./odd-values.js";
import { PasteError, planPaste } from "./paste.js";
import { save, show } from "./saver.js";
import { allRows, below, beside, columnOf, describe, following, gaugeOf, grid, isNote, isTypedOut, rowOf, say, scoreCellsIn, showColumn, shownRows, tidied } from "./table.js";

const PAUSE_IN_A_NOTE = 1500;

const body = grid.querySelector("tbody");
const find = document.getElementById("grid-find");
const undoButton = document.getElementById("grid-undo");
const goesDown = document.getElementById("grid-down");
const steps = [];
let lastSearch = "";

function enter(changes) {
  steps.push(new Map([...changes.keys()].map((cell) => [cell, cell.defaultValue])));
  undoButton.disabled = false;
  write(changes);
}

// Even a score that the cell shows already is sent, since the server may have another by now.
function write(changes) {
  for (const [cell, text] of changes) {
    show(cell, text);
    save(cell);
  }
  askAboutOddValues(changes.keys());
}

function undo() {
  const step = steps.pop();
  undoButton.disabled = !steps.length;
  if (!step) return;
  write(step);
  step.keys().next().value?.focus();
}

const isOneCard = () => shownRows().length === 1;
const onward = (cell, by = 1) => (goesDown.checked && !isOneCard() ? below(cell, by) : following(cell, by));

// People type with their eyes on the paper. After a slip or the last cell, further digits would land on the wrong
// child, so none is taken until they have looked up.
let halt = null;
let lastScored = null;
// The cell that a space has just ended.
let lastEnded = null;

function goOn() {
  halt?.notice?.remove();
  halt = lastScored = lastEnded = null;
}

function refuse(cell, reason = halt.reason) {
  show(cell, cell.defaultValue);
  halt = { reason, notice: toast(say(reason, gaugeOf(columnOf(cell))), { bad: true }) };
}

// Takes what was typed out in a cell, and says whether it could.
function commit(cell) {
  if (!isTypedOut(cell) || cell.value === cell.defaultValue) return true;
  const [column, typed] = [columnOf(cell), cell.value.trim()];
  const text = tidied(column, typed);
  if (text !== null) {
    enter(new Map([[cell, text]]));
    return true;
  }
  show(cell, cell.defaultValue);
  const sentence = say("notTaken", { text: typed, cell: describe(rowOf(cell), column), rule: gaugeOf(column).rule });
  halt = { reason: "notAScore", notice: toast(sentence, { bad: true }) };
  return false;
}

// A space ends a number, unless another attempt is to follow.
function typeOut(cell, typed) {
  if (halt) return refuse(cell);
  if (typed !== " " || /[/;] $/.test(cell.value)) return;
  cell.value = cell.value.trim() || cell.defaultValue;
  if (!commit(cell)) return;
  lastEnded = cell;
  moveOn(cell);
}

// The first space of "5.6 / 5.7" ended nothing.
function goBackForAnAttempt(cell, typed) {
  const ended = lastEnded;
  lastEnded = null;
  if (!ended?.value || !/^[/;]$/.test(typed)) return false;
  goOn();
  show(cell, cell.defaultValue);
  ended.focus();
  ended.value = `${ended.defaultValue} /`;
  return true;
}

function moveOn(cell) {
  const next = onward(cell);
  if (next) return next.focus();
  // After the last score of a card that was looked up comes the next card's bib.
  if (find.value && isOneCard()) {
    find.focus();
    return find.select();
  }
  halt = { reason: "pastTheEnd" };
}

// The 3 of "3.5" and the 1 of "10" were no scores.
function takeBackStartOf(typed) {
  const isOneNumber = /^[.,]$/.test(typed) || (typed === "0" && lastScored?.value === "1");
  if (!lastScored || !isOneNumber) return null;
  const cell = lastScored;
  undo();
  return cell;
}

// Phone keyboards report no keys, so a score is taken from the input event.
body.addEventListener("input", ({ target: cell, data, inputType }) => {
  if (isNote(cell)) return save(cell, { after: PAUSE_IN_A_NOTE });
  const typed = inputType?.startsWith("delete") ? "" : (data ?? cell.value).normalize("NFKC");
  if (!typed) {
    goOn();
    return cell.value && isTypedOut(cell) ? undefined : enter(new Map([[cell, ""]]));
  }
  if (goBackForAnAttempt(cell, typed)) return;
  const isScore = /^\d$/.test(typed) && tidied(columnOf(cell), typed) !== null;
  // Where the next cell takes a zero, "10" cannot be told from two scores.
  const isOwnZero = typed === "0" && (isScore || isTypedOut(cell));
  const begun = !isOwnZero && takeBackStartOf(typed);
  lastScored = null;
  if (begun || (!isTypedOut(cell) && (halt || !isScore))) show(cell, cell.defaultValue);
  if (begun) return refuse(begun, "notAScore");
  if (isTypedOut(cell)) return typeOut(cell, typed);
  if (halt) return refuse(cell);
  if (typed === " ") return moveOn(cell);
  if (!isScore) return refuse(cell, "notAScore");
  enter(new Map([[cell, typed]]));
  lastScored = cell;
  moveOn(cell);
});

grid.addEventListener("pointerdown", goOn);

body.addEventListener("change", ({ target: cell }) => {
  if (isNote(cell) && cell.value !== cell.defaultValue) enter(new Map([[cell, cell.value]]));
});

body.addEventListener("focusout", ({ target: cell }) => cell.matches("input") && commit(cell));
document.addEventListener("visibilitychange", () => document.activeElement.matches(".grid td input") && commit(document.activeElement));

// In a number that is being typed out, the arrows move the caret.
const isBeingTyped = (cell) => isTypedOut(cell) && cell.value !== "" && cell.selectionEnd - cell.selectionStart < cell.value.length;

const MOVES = {
  ArrowUp: (cell) => below(cell, -1),
  ArrowDown: (cell) => below(cell, 1),
  ArrowLeft: (cell) => (!(isNote(cell) || isBeingTyped(cell)) || cell.selectionEnd === 0) && beside(cell, -1),
  ArrowRight: (cell) => !isNote(cell) && !(isBeingTyped(cell) && cell.selectionEnd < cell.value.length) && beside(cell, 1),
  Enter: (cell, { shiftKey }) => below(cell, shiftKey ? -1 : 1),
  Backspace: (cell) => !isNote(cell) && !cell.value && onward(cell, -1),
};

body.addEventListener("keydown", (event) => {
  const { target: cell, key } = event;
  if (!cell.matches("input") || event.isComposing || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || isNote(cell)) return;
    event.preventDefault();
    goOn();
    return cell.value === cell.defaultValue ? undo() : show(cell, cell.defaultValue);
  }
  if (!isNote(cell) && !isTypedOut(cell)) cell.select();
  if (key === "Escape" && isTypedOut(cell)) show(cell, cell.defaultValue);
  const wasRefused = halt?.notice;
  if (key in MOVES || key === "Escape" || key === "Tab") goOn();
  if (wasRefused && key === "Enter") return event.preventDefault();
  const next = MOVES[key]?.(cell, event);
  if ((next || key === "Enter" || key === "Tab") && !commit(cell)) return event.preventDefault();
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
    goOn();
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

const bibOf = (row) => fold(row.querySelector(".grid-bib")?.textContent ?? "");

// "#07" is bib 7. A bib that only begins so is shown, but Enter does not take it for the one that was typed.
function search() {
  const wanted = fold(find.value).trim();
  const bib = wanted.replace(/[#\s]/g, "").replace(/(^|\D)0+(?=\d)/, "$1");
  const wearer = bib && allRows.find((row) => bibOf(row) === bib);
  if (wearer) return { rows: [wearer], isSure: true, isBib: true };
  if (/^\d+$/.test(bib)) return { rows: allRows.filter((row) => bibOf(row).replace(/^\D+/, "").startsWith(bib)), isSure: false };
  const rows = allRows.filter((row) => fold(row.querySelector("bdi").textContent).includes(wanted));
  return { rows, isSure: !wanted || rows.length === 1 };
}

function searchEveryPage() {
  const query = new URLSearchParams(location.search);
  query.set("find", find.value);
  query.delete("page");
  location.search = query;
}

find.addEventListener("input", ({ data }) => {
  const begun = data && takeBackStartOf(data);
  if (begun) {
    find.value = lastSearch;
    return refuse(begun, "notAScore");
  }
  goOn();
  lastSearch = find.value;
  const found = new Set(search().rows);
  for (const row of allRows) row.hidden = !found.has(row);
});

find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  const { rows, isSure, isBib } = search();
  if ("isPartial" in grid.dataset && !isBib && find.value !== find.defaultValue) return searchEveryPage();
  const first = rows.flatMap(scoreCellsIn)[0];
  goOn();
  if (isSure || event.key === "ArrowDown") return first?.focus();
  const notice = toast(say(rows.length > 1 && !/\d/.test(find.value) ? "severalFit" : "nobodyFits", { text: find.value }), { bad: true });
  body.addEventListener("focusin", () => notice.remove(), { once: true });
  find.select();
});

undoButton.addEventListener("click", undo);
for (const cell of allRows.flatMap(scoreCellsIn).filter(isTypedOut)) {
  cell.classList.add("typed-out");
  // A decimal keypad has no colon and no slash.
  cell.inputMode = gaugeOf(columnOf(cell)).is_time || gaugeOf(columnOf(cell)).attempts > 1 ? "text" : "decimal";
}
body.removeAttribute("inert");
if (find.defaultValue && isOneCard()) scoreCellsIn(allRows[0])[0]?.focus();

// On a phone the evaluators scroll sideways, and whose sheet this is must be in sight.
for (const current of document.querySelectorAll(".sheets [aria-current]")) {
  const strip = current.parentElement;
  strip.scrollLeft = current.offsetLeft - strip.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}
