import { z } from 'zod';
import type { SurveyQuestion } from '../domain/run/awx-facts.js';
import type { Json } from '../lib/schema.js';

/** AWX stores "no bound" as null or `""`, and some clients store a bound as text. */
const bound = z
  .union([z.number(), z.string()])
  .nullish()
  .transform((given) => (given === '' || given === null || Number.isNaN(Number(given)) ? undefined : Number(given)));

const choiceList = z.union([
  z.string().transform((text) => text.split(/\r\n|[\r\n]/).filter((line) => line.trim() !== '')),
  z.array(z.union([z.string(), z.number(), z.boolean()])),
]);

/** AWX stores a list as an array, or as one string of lines. Here each item is text, as in a catalog. */
export const surveyList = choiceList.transform((items) => items.map(String));

const storedQuestion = z.object({
  variable: z.string(),
  type: z.enum(['text', 'textarea', 'password', 'integer', 'float', 'multiplechoice', 'multiselect']),
  required: z.boolean(),
  choices: choiceList.nullish(),
  min: bound,
  max: bound,
  default: z.json().optional(),
});
type StoredQuestion = z.output<typeof storedQuestion>;

export interface Survey {
  readonly questions: readonly SurveyQuestion[];
  /** What AWX gives a question that is left unanswered. A password's value is undefined. */
  readonly defaults: ReadonlyMap<string, Json | undefined>;
}

/** A template that never had a survey answers `{}`. */
export const survey = z.object({ spec: z.array(storedQuestion).default([]) }).transform(({ spec }): Survey => ({
  questions: spec.map(toQuestion),
  defaults: new Map(
    spec.filter(defaultApplies).map((each) => [each.variable, each.type === 'password' ? undefined : each.default]),
  ),
}));

function toQuestion({ variable, type, required, choices, min, max, default: given }: StoredQuestion): SurveyQuestion {
  // AWX's editor leaves bounds on a choice, and choices on a text, and AWX ignores both.
  const chosen = type === 'multiplechoice' || type === 'multiselect';
  const hasDefault = type !== 'password' && given !== undefined && given !== null && given !== '';
  return {
    variable,
    type,
    required,
    choices: chosen ? (choices ?? []) : [],
    ...(!chosen && min !== undefined && { min }),
    ...(!chosen && max !== undefined && { max }),
    ...(hasDefault && { default: given }),
  };
}

/** AWX applies a default only if it is a valid answer just as it is stored, which `""` may be. */
function defaultApplies({ type, choices, min = -Infinity, max = Infinity, default: given }: StoredQuestion): boolean {
  const fits = (amount: number): boolean => amount >= min && amount <= max;
  // To Python, true equals 1.
  const plain = (value: Json): Json => (typeof value === 'boolean' ? Number(value) : value);
  const isChoice = (value: Json): boolean => (choices ?? []).some((choice) => plain(choice) === plain(value));
  if (given === undefined) return false;
  if (type === 'multiplechoice') return isChoice(given);
  if (type === 'multiselect') return Array.isArray(given) && given.every(isChoice);
  if (type === 'integer' || type === 'float')
    return typeof given === 'number' && (type === 'float' || Number.isInteger(given)) && fits(given);
  if (type === 'password' && given === '$encrypted$') return true;
  return typeof given === 'string' && fits(Array.from(given).length);
}
