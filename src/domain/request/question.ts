import { z } from 'zod';
import { listOf, ofKind, strings, type Parsed } from '../../lib/schema.js';
import { evidenceSchema, missingSchema, runRequestSchema } from './request.js';

const doubtSchema = z.discriminatedUnion('kind', [
  ofKind('incomplete', {}),
  ofKind('unknown_words', { words: strings }),
  /** Several playbooks fit, or none is named in full. */
  ofKind('ambiguous', {}),
  /** Two environments, tickets or values where one is needed. */
  ofKind('conflict', { words: strings }),
  ofKind('several_requests', {}),
  ofKind('condition', { words: strings }),
  /** It may be a question, a report or a prohibition. */
  ofKind('maybe_no_order', {}),
  /** The time is vague, or the clocks change then. */
  ofKind('time', { words: strings }),
  /** The model's answer and the message disagree. */
  ofKind('ungrounded', {}),
  /** A follow-up changes the environment, where the hosts named before mean nothing. */
  ofKind('other_hosts', { words: strings }),
]);
/** Why a message did not become a plan as it stood. */
export type Doubt = Parsed<typeof doubtSchema>;

const optionSchema = z.object({ request: runRequestSchema, evidence: evidenceSchema });
export type QuestionOption = Parsed<typeof optionSchema>;

export const questionSchema = z.object({
  doubt: doubtSchema,
  /** What is known so far, which a typed answer completes. */
  draft: runRequestSchema.optional(),
  /** The same with the words behind it, for each playbook that is still possible. */
  readings: listOf(optionSchema).optional(),
  missing: listOf(missingSchema),
  /** Readings that this person may run, the likeliest first. */
  options: listOf(optionSchema),
});
export type Question = Parsed<typeof questionSchema>;

export const notARequestSchema = z.enum(['unrelated', 'negated', 'about_the_past', 'inquiry']);
/** Why a message asks for no run. */
export type NotARequest = Parsed<typeof notARequestSchema>;

export const modelFailureSchema = z.enum(['unavailable', 'timeout', 'refused', 'filtered', 'nonsense', 'limited']);
export type ModelFailure = Parsed<typeof modelFailureSchema>;

export const modelCallSchema = z.object({
  model: z.string(),
  prompt_version: z.string(),
  duration_ms: z.number(),
  prompt_tokens: z.number().optional(),
  completion_tokens: z.number().optional(),
  provider_request_id: z.string().optional(),
  failure: modelFailureSchema.optional(),
});
/** What the audit log keeps of one call to the model. */
export type ModelCall = Parsed<typeof modelCallSchema>;
