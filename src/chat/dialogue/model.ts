// The model as the dialogue may use it: within each person's allowance, and with its replies masked.
import type { Mask } from '../../domain/mask.js';
import { HOUR, MINUTE } from '../../lib/time.js';
import type { Model, ModelReply } from '../../llm/model.js';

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

/** The model's server holds one of our keys, and what it answers is logged and quoted in chat. */
export function maskReplies(model: Model, mask: Mask): Model {
  const maskText = (_key: string, value: unknown): unknown => (typeof value === 'string' ? mask(value) : value);
  return async (prompt) => JSON.parse(JSON.stringify(await model(prompt), maskText)) as ModelReply;
}
