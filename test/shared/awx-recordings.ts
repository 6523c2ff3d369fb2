import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/rulebook.js';

const FOLDER = join(ROOT, '../shared/facts/awx-recorded');

/** An exchange with a real AWX 24.6.1, by its number. */
export function recording(number) {
  const file = readdirSync(FOLDER).find((name) => Number.parseInt(name) === number);
  return JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));
}
