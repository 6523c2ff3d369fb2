import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/rulebook.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test.each([
  ['src/cli/settings.ts', 'docs/settings.md'],
  ['src/cli/model-settings.ts', 'docs/models.md'],
])('every setting of %s is in %s', (source, page) => {
  const names = read(source).match(/(?<=^ {2})[A-Z_]+(?=: )/gm);
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !read(page).includes(name))).toEqual([]);
});
