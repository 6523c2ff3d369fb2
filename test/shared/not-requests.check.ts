import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, SHOP } from '../intent/reader.js';
import { ROOT } from '../support/rulebook.js';

const sentences = readFileSync(join(ROOT, '../shared/samples/not-requests.txt'), 'utf8').split('\n').filter(Boolean);
const { request: previous } = await read('restart nginx on dev');

test.each([
  ['on staging', 'the example', {}],
  ['на проде', 'the example', {}],
  ['on prod', 'the example, after a request', { previous }],
  ['на тесте', 'another catalog', SHOP],
  ['in prod', 'another catalog', SHOP],
])('no sentence that is not a request becomes a plan with "%s" in %s', async (environment, _, more) => {
  const plans = [];
  for (const sentence of sentences) {
    if ((await read(`${sentence} ${environment}`, more)).outcome === 'plan') plans.push(sentence);
  }
  expect(sentences.length).toBeGreaterThan(1000);
  expect(plans).toEqual([]);
});
