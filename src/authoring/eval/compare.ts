// Compares how a message was read with what its case expects.
import type { Vars } from '../../domain/request/request.js';
import type { Playbook, Rulebook } from '../../rulebook/rulebook.js';
import { readValue, valueText } from '../../rulebook/value.js';
import type { ExpectedReading, ExpectedResult } from './cases.js';
import type { ExplainedReading, MessageExplanation } from './explain.js';

/** One key of an expectation that did not hold. */
export interface Difference {
  readonly key: string;
  readonly expected: unknown;
  readonly got: unknown;
}

const READING_KEYS = ['playbook', 'environment', 'targets', 'except', 'extra_vars', 'check_mode', 'ticket'] as const;

/** `why` tells the reader of a miss what lay behind an outcome that was not expected. */
export function findDifferences(
  rulebook: Rulebook,
  expect: ExpectedResult,
  found: MessageExplanation,
  why: unknown,
): Difference[] {
  const { outcome, options = [] } = found;
  const accepted = [expect.outcome].flat();
  if (found.error) return [{ key: 'outcome', expected: expect.outcome, got: { error: found.error } }];
  if (!accepted.includes(outcome)) return [{ key: 'outcome', expected: expect.outcome, got: { [outcome]: why } }];

  // Where a plan is one of several outcomes that will do, the reading describes that plan.
  const differences = outcome === 'plan' || !accepted.includes('plan') ? compareReading(rulebook, expect, found) : [];
  const mustHold = (key: 'reasons' | 'missing', got: readonly string[]): void => {
    if (expect[key]?.some((name) => !got.includes(name))) differences.push({ key, expected: expect[key], got });
  };
  // With one outcome, every key is checked: one that cannot apply to it is a mistake in the case.
  if (outcome === 'deny' || accepted.length === 1) mustHold('reasons', found.reasons);
  if (outcome === 'ask' || accepted.length === 1) {
    mustHold('missing', found.missing);
    const absent = expect.offers?.find((offer) =>
      options.every((option) => compareReading(rulebook, offer, option).length > 0),
    );
    if (absent) differences.push({ key: 'offers', expected: absent, got: options });
  }
  return differences;
}

export function describeDifference({ key, expected, got }: Difference): string {
  return `expected ${key} ${JSON.stringify(expected)}, got ${JSON.stringify(got ?? null)}`;
}

function compareReading(rulebook: Rulebook, given: ExpectedReading, reading: ExplainedReading): Difference[] {
  const playbook = rulebook.playbooks.get(reading.playbook ?? '');
  const got = { except: [], ...reading, extra_vars: normalizeVars(playbook, reading.extra_vars) };
  const expected = {
    ...given,
    except: given.except ?? (given.targets && []),
    extra_vars: given.extra_vars && normalizeVars(playbook, given.extra_vars),
  };
  return READING_KEYS.filter(
    (key) => expected[key] !== undefined && orderlessKey(expected[key]) !== orderlessKey(got[key]),
  ).map((key) => ({ key, expected: expected[key], got: got[key] }));
}

/** With the defaults, and each by its declared type: `1.10` is not `1.1` as a str, and `yes` is true as a bool. */
function normalizeVars(playbook: Playbook | undefined, given: Vars): Vars {
  const defaults = [...(playbook?.vars.values() ?? [])].flatMap(({ name, default: value }) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const values = Object.entries(given).map(([name, value]) => {
    const variable = playbook?.vars.get(name);
    return [name, (variable && readValue(variable, valueText(value))) ?? value] as const;
  });
  return Object.fromEntries([...defaults, ...values]);
}

function orderlessKey(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify([value]);
  const parts = Array.isArray(value)
    ? value.map(orderlessKey)
    : Object.entries(value).map(([key, item]) => orderlessKey(key) + orderlessKey(item));
  return `(${parts.sort().join()})`;
}
