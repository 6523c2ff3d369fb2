import type { Choice, SurveyQuestion } from '../domain/run/awx-facts.js';
import type { Json } from '../lib/schema.js';
import { readBoolean } from '../rulebook/value.js';

/** A value in the survey's own spelling, or undefined if the question would refuse it. */
export function surveyAnswer(question: SurveyQuestion, value: Json): Json | undefined {
  const { type, choices, min = -Infinity, max = Infinity } = question;
  if (type === 'password') return undefined;
  if (type === 'multiselect') {
    const items = (isList(value) ? value : [value]).map((item) => choiceFor(choices, item));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (typeof value === 'object') return undefined;
  if (type === 'multiplechoice') return choiceFor(choices, value);
  if (type === 'text' || type === 'textarea') {
    const text = String(value);
    // AWX counts code points.
    const { length } = Array.from(text);
    return length >= min && length <= max ? text : undefined;
  }
  const number = Number(value);
  // As a number, "1.10" would become another version.
  const same = typeof value !== 'string' || String(number) === value;
  return same && (type === 'float' || Number.isInteger(number)) && number >= min && number <= max ? number : undefined;
}

function isList(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

/** The choice that means this value, as it is stored: to AWX, `true` and `"true"` are different answers. */
function choiceFor(choices: readonly Choice[], value: Json): Choice | undefined {
  const means = (text: string): boolean => {
    if (typeof value === 'boolean') return readBoolean(text) === value;
    return typeof value === 'number' ? text !== '' && Number(text) === value : text === value;
  };
  return choices.find((choice) => choice === value) ?? choices.find((choice) => means(String(choice)));
}
