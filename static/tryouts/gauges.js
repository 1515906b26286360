// What a criterion's numbers mean, for the score card and the grid. `tryouts.rating.gauges` is the server's side.

// A copy that an earlier release left in the browser names no gauge.
export const USUAL = { key: "1..5", lowest: 1, highest: 5, step: 1 };
const LARGEST = 99999.999;
const MOST_ATTEMPTS = 5;
const IMPLAUSIBLE_FACTOR = 2;
const SMALL_COUNT = 10;

const NUMBER = /^(?:\d+\.?\d*|\.\d+)$/;
const TIME = /^(\d+):([0-5]\d(?:\.\d*)?)$/;

export const isMeasure = (gauge) => "unit" in gauge;

const toThousandths = (number) => Math.round(number * 1000) / 1000;

// One score or attempt, or null where the text is none.
export function parse(gauge, typed) {
  const text = typed.normalize("NFKC").trim().replace(",", ".");
  const time = gauge.is_time && TIME.exec(text);
  if (!time && !NUMBER.test(text)) return null;
  const number = toThousandths(time ? 60 * time[1] + Number(time[2]) : Number(text));
  if (!isMeasure(gauge)) return number >= gauge.lowest && number <= gauge.highest && number % gauge.step === 0 ? number : null;
  const isNoRun = gauge.is_time && gauge.lower_is_better && number === 0;
  return number > LARGEST || isNoRun ? null : number;
}

// All that a cell of the grid holds, or null.
export function parseAll(gauge, text) {
  const numbers = text.split(/[/;]/).map((part) => parse(gauge, part));
  return numbers.includes(null) || numbers.length > (isMeasure(gauge) ? MOST_ATTEMPTS : 1) ? null : numbers;
}

export function format(gauge, number) {
  if (!gauge.is_time || number < 60) return String(number);
  const seconds = toThousandths(number % 60);
  return `${Math.floor(number / 60)}:${seconds < 10 ? "0" : ""}${seconds}`;
}

export const withUnit = (gauge, number) => (gauge.unit && !(gauge.is_time && number >= 60) ? `${format(gauge, number)} ${gauge.unit}` : format(gauge, number));

// What would be usual, if this measurement is implausibly far from it. `others` are the ones made so far.
export function usualInPlaceOf(gauge, number, others) {
  if (!isMeasure(gauge)) return undefined;
  const middle = [...others].sort((a, b) => a - b)[Math.floor((others.length - 1) / 2)];
  const usual = "lowest" in gauge ? Math.min(Math.max(number, gauge.lowest), gauge.highest) : middle;
  const areCounts = !gauge.is_time && Number.isInteger(number) && Number.isInteger(usual);
  if (areCounts && Math.abs(number - usual) <= SMALL_COUNT) return undefined;
  return number > IMPLAUSIBLE_FACTOR * usual || usual > IMPLAUSIBLE_FACTOR * number ? usual : undefined;
}
