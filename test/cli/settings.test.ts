import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentVariables, modelSettings } from '../../src/cli/settings.js';
import { ROOT } from '../support/rulebook.js';

const ofModels = Object.keys(modelSettings);
const others = Object.keys(environmentVariables.shape).filter((name) => !ofModels.includes(name));

test.each([
  ['docs/settings.md', others],
  ['docs/models.md', ofModels],
])('%s names each of its settings', (page, names) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !text.includes(name))).toEqual([]);
});
