import { HOUR, MINUTE } from '../lib/time.js';
import type { Model } from '../llm/model.js';

const CALLS_A_MINUTE = 20;
const CALLS_AN_HOUR = 200;

/** The model as one person may use it, given when they last did. */
export function withinAllowance(
  model: Model | undefined,
  calls: readonly number[] = [],
  now: number,
): Model | undefined {
  const spent = within(calls, MINUTE, now).length >= CALLS_A_MINUTE || within(calls, HOUR, now).length >= CALLS_AN_HOUR;
  return model && spent ? () => Promise.resolve({ failure: 'limited' }) : model;
}

export function countModelCall(calls: readonly number[] = [], now: number): number[] {
  return [...within(calls, HOUR, now), now];
}

function within(calls: readonly number[], spanMs: number, now: number): number[] {
  return calls.filter((at) => now - at < spanMs);
}
