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
