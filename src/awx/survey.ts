import { z } from 'zod';
import type { SurveyQuestion } from '../domain/run/awx-facts.js';

/** AWX stores "no bound" as null or `""`, and some clients store a bound as text. */
const bound = z
  .union([z.number(), z.string()])
  .nullish()
  .transform((given) => (given === '' || given === null || Number.isNaN(Number(given)) ? undefined : Number(given)));

/** AWX stores a list as an array, or as one string of lines. */
export const surveyList = z.union([
  z.string().transform((text) => text.split(/\r\n|[\r\n]/).filter((line) => line.trim() !== '')),
  z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String)),
]);

const surveyQuestion = z
  .object({
    variable: z.string(),
    type: z.enum(['text', 'textarea', 'password', 'integer', 'float', 'multiplechoice', 'multiselect']),
    required: z.boolean(),
    choices: surveyList.nullish(),
    min: bound,
    max: bound,
    default: z.json().optional(),
  })
  .transform(({ variable, type, required, choices, min, max, default: given }): SurveyQuestion => {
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
  });

/** A template that never had a survey answers `{}`. */
export const survey = z.object({ spec: z.array(surveyQuestion).default([]) }).transform(({ spec }) => spec);
