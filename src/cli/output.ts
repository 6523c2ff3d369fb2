import { once } from 'node:events';
import { SECOND } from '../lib/time.js';

/** Waits for a slow reader, so that output never piles up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** One line that cannot steer a terminal, or pass for another line. */
export function toSafeLine(text: string): string {
  return text.replace(/[\t\n\r\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');
}

export function formatTimestamp(time: Date | number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

export function pluralize(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(toSafeLine));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0))) ?? [];
  const align = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => `${align(row).trimEnd()}\n`).join('');
}

/** Prints one JSON object a line, or else a table, whose cells `cellsOf` gives by heading. */
export function printList<Row>(
  rows: readonly Row[],
  { json, ifEmpty }: { json: boolean; ifEmpty: string },
  cellsOf: (row: Row) => Record<string, string>,
): void {
  const table = rows.map(cellsOf);
  if (json) for (const row of rows) console.log(JSON.stringify(row));
  else if (table[0]) process.stdout.write(formatTable([Object.keys(table[0]), ...table.map(Object.values<string>)]));
  else console.error(ifEmpty);
}

/** Tells stderr how far a long walk through the log has come. A short one stays silent. */
export function createProgressReporter(verb: string): (events: number, total: number) => void {
  let due = performance.now() + SECOND;
  return (events, total) => {
    if (performance.now() < due || events >= total) return;
    due = performance.now() + 5 * SECOND;
    console.error(`${verb} ${events} of ${total} events (${Math.floor((100 * events) / total)}%)`);
  };
}
