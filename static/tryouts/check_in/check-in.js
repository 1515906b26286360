// Small comforts for the check-in table.

import { read, write } from "../storage.js";

const byId = (id) => document.getElementById(id);
const [search, dialog, bibsFrom] = ["search", "walk-on", "bibs-from"].map(byId);
const refresh = () => byId("desk-search").dispatchEvent(new Event("refresh"));

const key = `teamgen:bibs-from:${byId("desk-day").value}`;
bibsFrom.value = read(key) ?? "";
bibsFrom.addEventListener("input", () => write(key, bibsFrom.value));

// The next child's name replaces the last.
search.addEventListener("focus", () => search.select());
search.addEventListener("input", () => matchMedia("(max-width: 40rem)").matches && search.scrollIntoView());

document.addEventListener("click", ({ target }) => {
  if (target.closest("#arrivals [data-open-dialog]")) byId("walk-on-name").value = search.value;
});

document.addEventListener("walk-on-added", ({ detail }) => {
  // Closing a dialog moves the messages out of it, so the one about this walk-on stays in sight.
  dialog.close();
  dialog.querySelector("form").reset();
  search.value = detail.name;
  refresh();
});

// A complaint goes once its row has been saved, by the box or by the button, or its dialog has been left.
let complainedOf = null;

function withdrawComplaint(id) {
  if (id === complainedOf) document.querySelector(".toast.bad")?.remove();
}

const subjectOf = (element) => element.closest(".arrival, dialog, #desk-search")?.id;

for (const failure of ["responseError", "sendError", "timeout"]) {
  document.addEventListener(`htmx:${failure}`, ({ detail }) => (complainedOf = subjectOf(detail.elt)));
}
// Before htmx swaps, which takes the row out of the page.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status < 400 && withdrawComplaint(subjectOf(detail.elt)));
document.addEventListener("close", ({ target }) => withdrawComplaint(target.id), true);

// Another table may have checked people in while this phone was in a pocket.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !document.activeElement.closest("#arrivals input")) refresh();
});
