// Cells that the server has not confirmed wait in the browser, so that a closed tab does not lose them.

import { keys, read, remove, write } from "../storage.js";
import { allRows, cellAt, columnOf, columns, grid, rowOf } from "./table.js";

const PREFIX = `teamgen:grid:${grid.dataset.sheet}:`;

const keyOf = (cell) => `${PREFIX}${rowOf(cell).dataset.player}:${columnOf(cell)}`;

export const keep = (cell, text) => write(keyOf(cell), { text, revision: cell.dataset.revision, seen: cell.dataset.stored });

export const forget = (cell) => remove(keyOf(cell));

export function* kept() {
  for (const key of keys(PREFIX)) {
    const [player, column] = key.slice(PREFIX.length).split(":");
    const row = allRows.find(({ dataset }) => dataset.player === player);
    const [cell, entry] = [row && columns.includes(column) && cellAt(row, column), read(key)];
    if (cell && entry) yield { cell, ...entry };
  }
}
