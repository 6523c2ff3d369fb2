import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { CallRate, PROGRAM_LIMITS } from '../../src/programs/limits.js';

test('calls are limited for each program, a minute at a time', () => {
  const rate = new CallRate();
  const waits = Array.from({ length: PROGRAM_LIMITS.callsPerMinute }, () => rate.waitFor('busy', 0));
  expect(new Set(waits)).toEqual(new Set([0]));
  expect([rate.waitFor('busy', 1000), rate.waitFor('quiet', 1000), rate.waitFor('busy', MINUTE)]).toEqual([
    59_000, 0, 0,
  ]);
});
