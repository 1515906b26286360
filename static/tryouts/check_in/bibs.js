// Bibs, spelt as the server spells them, so that a clash shows while the child is still at the table.

const LONGEST = 8;
const NUMBERED = /^(\p{L}*)([0-9]+)$/u;

// "#07" is 7, and "r 12" is R12. Gives null for what is no bib.
export function readBib(text) {
  const plain = text.toUpperCase().replace(/\s/g, "").replace(/^#/, "");
  const bib = NUMBERED.test(plain) ? plain.replace(/^(\p{L}*)0+(?=[0-9])/u, "$1") : plain;
  return bib.length <= LONGEST && /^[\p{L}\p{N}]*$/u.test(bib) ? bib : null;
}

export const canStartRun = (text) => NUMBERED.test(readBib(text) ?? "");

// The first from `first` on that none of the arrivals wears. Empty if there is no such run.
export function nextFreeBib(first, arrivals) {
  if (!canStartRun(first)) return "";
  const [, prefix, digits] = readBib(first).match(NUMBERED);
  const worn = new Set(arrivals.map(({ bib }) => bib));
  let number = Number(digits);
  while (worn.has(prefix + number)) number += 1;
  return readBib(prefix + number) ?? "";
}
