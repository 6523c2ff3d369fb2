// What the log keeps of a refusal, so that a reviewer can read what the person was told.
import { z } from 'zod';
import { parseJson } from '../../lib/json.js';
import { listOf } from '../../lib/schema.js';
import { firstOfEachCode, refusalSchema, type Refusal } from '../request/refusal.js';

/** The fixed answers that turn a command or a press down. In the log each is a reason's code. */
export const REFUSING_REMARKS = [
  'own_request',
  'not_awaiting_approval',
  'not_yours',
  'already_approved',
  'stale_button',
  'overtaken',
  'too_old',
  'private_only',
  'no_such_run',
] as const;
export type RefusingRemark = (typeof REFUSING_REMARKS)[number];

const loggedSchema = z.object({ refusals: listOf(refusalSchema) });

/** An event's text, and never its data: a refusal may quote what was typed. */
export function refusalsToText(refusals: readonly Refusal[]): string {
  return JSON.stringify({ refusals: firstOfEachCode(refusals) });
}

/** Empty for any other text, for an erased one, and for release 0.1.0, which logged only the codes. */
export function refusalsInText(text: string | null): readonly Refusal[] {
  return loggedSchema.safeParse(parseJson(text ?? '')).data?.refusals ?? [];
}
