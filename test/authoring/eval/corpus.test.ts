import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readCases } from '../../../src/authoring/eval/cases.js';
import { runCase } from '../../../src/authoring/eval/runner.js';
import { scorecardOf } from '../../../src/authoring/eval/score.js';
import { loadRulebook } from '../../../src/rulebook/load.js';
import { ROOT } from '../../support/rulebook.js';

// eval/unseen is left out on purpose: a test would invite tuning the reader on it.
describe.each([
  ['eval/web', '.'],
  ['eval/data', 'eval/data'],
])('%s with no model', async (folder, dir) => {
  const rulebook = loadRulebook(join(ROOT, dir));
  const problems = [];
  const cases = readCases(folder, readFileSync(join(ROOT, folder, 'cases.yaml'), 'utf8'), rulebook, problems);
  const results = await Promise.all(cases.map((each) => runCase(each, { rulebook, now: Date.UTC(2027, 2, 1, 9) })));
  const { total, by_kind: kinds, misses } = scorecardOf(results);

  test('gives no wrong plan', () => {
    expect(problems).toEqual([]);
    expect(total.cases).toBeGreaterThanOrEqual(160);
    expect(misses.filter(({ grade }) => grade === 'wrong_plan')).toEqual([]);
  });

  test('reads four in five everyday requests', () => {
    expect(kinds.everyday.right / kinds.everyday.cases).toBeGreaterThanOrEqual(0.8);
  });
});
