import type { ReasonCode, Refusal } from '../../domain/request/refusal.js';
import type { Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

export type RefusalOf<Code extends ReasonCode> = Extract<Refusal, { code: Code }>;

/** Why a request was refused, and what to do instead. */
export type ReasonAndRemedy = readonly [reason: Text, remedy: Text];

export type Explanations = { [Code in ReasonCode]: (refusal: RefusalOf<Code>, v: Voice) => ReasonAndRemedy };
