// Ticks stay on the page until a button sends them all, so tapping needs no signal.

const form = document.getElementById("tonight");
const ticks = () => [...form.querySelectorAll('[name="playing"]')];

function count() {
  document.getElementById("count").textContent = ticks().filter((tick) => tick.checked).length;
}

function afterTicking() {
  count();
  // What it said of the ticks no longer holds.
  form.querySelector(".notice.good")?.remove();
}

form.addEventListener("change", afterTicking);
// The Back button can bring back other ticks than the page came with.
window.addEventListener("pageshow", count);

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tick]");
  if (!button) return;
  for (const tick of ticks()) tick.checked = button.dataset.tick === "all";
  afterTicking();
});

// Enter on a tile would press the form's first button, which is Add.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "playing") return;
  event.preventDefault();
  form.querySelector('[value="make"]').click();
});
