// Finding a player on a family page. It imports nothing, since it also runs inside the page saved as one file.

const MASK = "○";
const MOST_RESULTS = 8;
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss" };

const wordsOf = (text) =>
  text.replaceAll("…", "*").normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’]/g, "").normalize("NFC")
    .replace(/[øłđðıæœþß]/g, (letter) => PLAIN_LETTERS[letter]).split(/[\s,・-]+/).filter(Boolean);

// "王○明" fits "王小明" and "小明".
function fitsMask(shown, typed) {
  const [letters, wanted] = [[...shown], [...typed]];
  const fitsAt = (start) =>
    wanted.every((letter, at) => [letter, MASK].includes(letters[start + at])) &&
    wanted.some((letter, at) => letter === letters[start + at]);
  return letters.some((_letter, start) => fitsAt(start));
}

// Whether a typed "lopez" could be what a shown "l." or "l…z" stands for.
function standsFor(shown, typed) {
  const [start, end] = shown.split("*");
  if (end !== undefined) return typed.startsWith(start) && typed.endsWith(end);
  return shown.endsWith(".") && typed.startsWith(shown.slice(0, -1));
}

// An initial alone is no match, or "Lucy" would find everyone whose family name starts with L.
function closeness(shown, typed) {
  if (shown.some((word) => /[○\u3040-\u9fff\uac00-\ud7af]/.test(word) && fitsMask(word, typed.join("")))) return typed.length;
  const begun = typed.filter((word) => shown.some((each) => each.startsWith(word)));
  const implied = typed.filter((word) => !begun.includes(word) && shown.some((each) => standsFor(each, word)));
  return begun.length && begun.length + implied.length;
}

function resultFor({ name, team }) {
  const item = Object.assign(document.createElement("li"), { className: [...team.classList].find((each) => each.startsWith("colour-")) });
  const where = [team.dataset.division, team.dataset.team].filter(Boolean).join(" · ");
  item.append(Object.assign(document.createElement("bdi"), { textContent: name }), " ");
  item.append(Object.assign(document.createElement("strong"), { textContent: where }));
  return item;
}

const teams = [...document.querySelectorAll("[data-team]")];
const players = teams.flatMap((team) =>
  [...team.querySelectorAll("li")].map((item) => {
    const name = item.querySelector("bdi").textContent;
    return { team, item, name, words: wordsOf(name) };
  }),
);

function find(text) {
  const typed = wordsOf(text);
  const scores = players.map(({ words }) => (typed.length ? closeness(words, typed) : 0));
  const best = Math.max(1, ...scores);
  const found = players.filter((_player, index) => scores[index] === best);
  const foundTeams = new Set(found.map(({ team }) => team));
  players.forEach(({ item }, index) => item.classList.toggle("found", scores[index] === best));
  for (const team of teams) team.hidden = found.length > 0 && !foundTeams.has(team);
  for (const part of document.querySelectorAll("[data-only-when-found]")) part.hidden = !found.length;
  document.getElementById("find-results").replaceChildren(...(found.length > MOST_RESULTS ? [] : found.map(resultFor)));
  document.getElementById("find-nobody").hidden = !typed.length || found.length > 0;
}

const box = document.getElementById("find-name");
if (box) {
  document.getElementById("find").hidden = false;
  box.addEventListener("input", () => find(box.value));
  // Puts a phone's keyboard away, which would cover the answer.
  box.addEventListener("keydown", ({ key }) => key === "Enter" && matchMedia("(pointer: coarse)").matches && box.blur());
}
