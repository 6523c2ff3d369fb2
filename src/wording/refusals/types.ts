import type { Refusal } from '../../domain/request/refusal.js';
import type { Text } from '../text/spans.js';

export type RefusalOf<Code extends Refusal['code']> = Extract<Refusal, { code: Code }>;

/** Why a request was refused, and what to do instead. */
export type ReasonAndRemedy = readonly [reason: Text, remedy: Text];
