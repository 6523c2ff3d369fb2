import type { ModelFailure } from '../../domain/request/question.js';
import { interpret } from '../../intent/interpret.js';
import type { Interpretation, Utterance } from '../../intent/interpretation.js';
import type { Case } from './cases.js';
import { findDifferences, type Difference } from './compare.js';
import { explainInterpretation, type MessageExplanation } from './explain.js';

/** The count of each grade before any case has run. */
export const NO_GRADES = {
  right_plan: 0,
  right_refusal: 0,
  right_question: 0,
  /** It rightly found no request. */
  right_none: 0,
  needless_question: 0,
  wrong_plan: 0,
  model_failed: 0,
  other_miss: 0,
} as const;
export type Grade = keyof typeof NO_GRADES;

export interface CaseResult {
  readonly test: Case;
  readonly grade: Grade;
  /** Empty when the case holds. */
  readonly differences: readonly Difference[];
  /** The lexicon knew every word, or needed no more. */
  readonly withoutModel: boolean;
  readonly modelFailure?: ModelFailure;
  readonly durationMs: number;
}

const RIGHT = { plan: 'right_plan', deny: 'right_refusal', ask: 'right_question', none: 'right_none' } as const;

/** Reads the message as the bot would, and launches nothing. */
export async function runCase(test: Case, setting: Pick<Utterance, 'rulebook' | 'now' | 'model'>): Promise<CaseResult> {
  const { hosts } = test;
  const findHosts: Utterance['findHosts'] =
    hosts && ((environments) => Promise.resolve(new Map([...hosts].filter(([name]) => environments.includes(name)))));
  let utterance: Utterance = {
    ...setting,
    findHosts,
    person: test.person,
    text: test.say,
    now: test.now ?? setting.now,
  };
  for (const text of test.after) {
    const earlier = await interpret({ ...utterance, text });
    const request = 'request' in earlier ? earlier.request : undefined;
    const question = earlier.outcome === 'ask' ? earlier.question : undefined;
    utterance = { ...utterance, previous: request ?? utterance.previous, question };
  }

  const started = performance.now();
  const read = await interpret(utterance);
  const durationMs = performance.now() - started;
  const found = explainInterpretation(utterance, read);
  const differences = findDifferences(setting.rulebook, test.expect, found, groundsOf(read, found));
  const stumped = read.outcome === 'ask' && read.question.doubt.kind === 'unknown_words';
  return {
    test,
    grade: gradeOf(test, found, differences),
    differences,
    withoutModel: read.readBy === 'lexicon' && !read.modelCall && !stumped,
    modelFailure: found.error ?? read.modelCall?.failure,
    durationMs,
  };
}

function groundsOf(read: Interpretation, found: MessageExplanation): unknown {
  const { outcome, reasons, missing, read_by, ...reading } = found;
  if (read.outcome === 'plan') return reading;
  if (read.outcome === 'ask') return read.question.doubt.kind === 'incomplete' ? { missing } : read.question.doubt;
  return read.outcome === 'deny' ? reasons : read.why;
}

function gradeOf({ expect }: Case, { outcome, error }: MessageExplanation, differences: readonly Difference[]): Grade {
  if (error) return 'model_failed';
  if (differences.length === 0) return RIGHT[outcome];
  if (outcome === 'plan') return 'wrong_plan';
  return outcome === 'ask' && ![expect.outcome].flat().includes('ask') ? 'needless_question' : 'other_miss';
}
