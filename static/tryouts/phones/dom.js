export const byId = (id) => document.getElementById(id);

const words = byId("words").dataset;

export const say = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A copy of a <template>, with text put into its [data-slot] elements.
export function fromTemplate(id, slots = {}) {
  const element = byId(id).content.firstElementChild.cloneNode(true);
  for (const [name, text] of Object.entries(slots)) slot(element, name).textContent = text;
  return element;
}

export const slot = (element, name) => element.querySelector(`[data-slot="${name}"]`);

// A live region speaks whenever its text is set, even to the same words.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const nameOf = (player) => (player.bib ? `${say("bib", player)} ${player.name}`.trim() : player.name);

// A choice of fewer than `fewest` things is hidden.
export function fill(select, things, chosen, fewest = 2) {
  select.hidden = things.length < fewest;
  const shape = JSON.stringify(things.map(({ id, name }) => [id, name]));
  // Replacing the options would close a picker that is open.
  if (select.dataset.shape !== shape) select.replaceChildren(...things.map(({ id, name }) => new Option(name, id)));
  select.dataset.shape = shape;
  select.value = chosen?.id;
}
