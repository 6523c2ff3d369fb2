import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/time.js';
import { activeFreeze } from '../../src/policy/guards/freeze.js';
import { exampleRulebook } from '../support/rulebook.js';

const QUARTER = 15 * MINUTE;
const playbook = exampleRulebook().playbooks.get('restart-nginx');
const frozenAt = (at, ...freezes) => activeFreeze(playbook, { guards: { freezes } }, at);

/** Each zone with a moment at which its clocks change. Lord Howe's move by half an hour, and Kathmandu's never. */
const CHANGES = [
  ['Europe/Berlin', '2027-03-28T01:00Z'],
  ['Europe/Berlin', '2027-10-31T01:00Z'],
  ['America/New_York', '2027-03-14T07:00Z'],
  ['America/New_York', '2027-11-07T06:00Z'],
  ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  ['Asia/Kathmandu', '2027-03-28T01:00Z'],
].map(([timeZone, at]) => ({
  timeZone,
  at: Date.parse(at),
  clock: new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'short' }),
}));

test('a daily freeze follows the wall clock, and is over at the time that its refusal names', () => {
  const edge = fc.integer({ min: 0, max: 95 }).map((quarters) => quarters * 15);
  fc.assert(
    fc.property(
      fc.constantFrom(...CHANGES),
      edge,
      edge,
      fc.integer({ min: -96, max: 16 }),
      (zone, from, until, step) => {
        fc.pre(Math.abs(from - until) > 60 && Math.abs(from - until) < 23 * 60);
        const inside = (moment) => {
          const [hours, minutes] = zone.clock.format(moment).split(':').map(Number);
          const wall = hours * 60 + minutes;
          return from < until ? from <= wall && wall < until : from <= wall || wall < until;
        };
        const at = zone.at + step * QUARTER;
        const refusal = frozenAt(at, { kind: 'daily', from, until, timezone: zone.timeZone, reason: '' });

        expect(refusal !== undefined).toBe(inside(at));
        if (refusal) expect([inside(refusal.until - 1), inside(refusal.until)]).toEqual([true, false]);
      },
    ),
    { seed: 2027, numRuns: 3000 },
  );
});

test('where one freeze runs into another, the refusal names the end of the last', () => {
  const once = (from, until, reason) => ({ kind: 'once', from, until, reason });

  expect(frozenAt(5, once(20, 30, 'Audit'), once(0, 10, 'Sale'), once(10, 25, 'Move'), once(31, 40, 'Later'))).toEqual({
    code: 'frozen',
    reason: 'Sale',
    until: 30,
  });
});

test('freezes that never leave a gap still give an answer', () => {
  const daily = (from, until) => ({ kind: 'daily', from, until, timezone: 'UTC', reason: '' });

  expect(frozenAt(0, daily(0, 720), daily(720, 0))).toMatchObject({ code: 'frozen' });
});
