const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss" };

// Text as it is searched: without case, accents, hyphens or apostrophes, which a phone's keyboard curls by itself.
export const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’‘ʼ.-]/g, "").replace(/[øłđðıæœþß]/g, (letter) => PLAIN[letter]);
