// Typing players in, and moving about their table.

import { say, toast } from "./toasts.js";

const tool = document.getElementById("tool");
const addForm = document.getElementById("add-player");

// Names can be typed faster than they are answered, so the box empties at once and they go out in order.
let sending = Promise.resolve();

async function send(line, box) {
  let added = false;
  addForm.addEventListener("htmx:afterRequest", ({ detail }) => (added = detail.successful), { once: true });
  await htmx.ajax("POST", addForm.dataset.addUrl, { source: addForm, target: "#players", values: { line } }).catch(() => {});
  if (!added) box.value = box.value ? `${line}; ${box.value}` : line;
}

addForm?.addEventListener("submit", (event) => {
  event.preventDefault();
  const box = addForm.elements.line;
  const line = box.value.trim();
  box.value = "";
  box.focus();
  if (line) sending = sending.then(() => send(line, box));
});

// A list pasted into the box for one name belongs in the box for lists.
document.getElementById("new-name").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (!text.trim().includes("\n")) return;
  event.preventDefault();
  const box = tool.elements.paste;
  box.closest("details")?.setAttribute("open", "");
  box.value = [box.value.trimEnd(), text].filter(Boolean).join("\n");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// The last cell edited may still be on its way when Make teams is pressed.
const saving = () => document.querySelector(".tool-list .htmx-request");

tool.addEventListener("submit", async (event) => {
  if (!saving() && !document.querySelector(".player-table [aria-invalid]")) return;
  event.preventDefault();
  await sending;
  while (saving()) await new Promise((resume) => setTimeout(resume, 30));
  const unsaved = document.querySelector(".player-table [aria-invalid]");
  if (!unsaved) return tool.requestSubmit(event.submitter);
  unsaved.focus();
  const reminder = toast(say("unsaved"), { bad: true });
  unsaved.addEventListener("input", () => reminder.remove(), { once: true });
});

document.addEventListener("keydown", (event) => {
  const { target, key, shiftKey, isComposing } = event;
  if (key !== "Enter" || isComposing || !target.matches("input")) return;
  if (target.closest(".tool-options")) {
    event.preventDefault();
    tool.requestSubmit(tool.querySelector('[value="make"]'));
  } else if (target.closest(".player-table")) {
    event.preventDefault();
    const row = target.closest("tr");
    const next = (shiftKey ? row.previousElementSibling : row.nextElementSibling)?.querySelector(`[name="${target.name}"]`);
    target.blur();
    (next ?? target).focus();
    next?.select();
  }
});

document.getElementById("tonight")?.addEventListener("htmx:afterRequest", ({ currentTarget, detail }) => {
  if (detail.successful) currentTarget.close();
});
