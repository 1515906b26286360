// Narrows a long list of tick boxes as you type, and counts the ticks.

import { fold } from "../fold.js";

for (const list of document.querySelectorAll("[data-ticks]")) {
  const search = list.querySelector("[type=search]");
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  list.addEventListener("input", () => {
    for (const label of list.querySelectorAll("label")) label.parentElement.hidden = !fold(label.textContent).includes(fold(search.value.trim()));
    list.querySelector("[data-count]").textContent = list.querySelectorAll(":checked").length;
  });
}
