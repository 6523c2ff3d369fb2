// Checks survey answers as AWX does, in AWX's own words.
import type { Json } from '../lib/schema.js';
import type { SandboxQuestion } from './site.js';

type Answers = Readonly<Record<string, Json>>;

/** A required question needs an answer even when it has a default. */
export function surveyErrors(survey: readonly SandboxQuestion[], answers: Answers): string[] {
  return survey.flatMap((question) => {
    const answer = answers[question.variable];
    if (answer !== undefined) return answerErrors(question, answer);
    return question.required ? [`'${question.variable}' value missing`] : [];
  });
}

/** A default applies only if it is itself a valid answer. */
export function surveyDefaults(survey: readonly SandboxQuestion[]): Answers {
  return Object.fromEntries(
    survey.flatMap((question) =>
      question.default !== undefined && answerErrors(question, question.default).length === 0
        ? [[question.variable, question.default]]
        : [],
    ),
  );
}

function answerErrors(question: SandboxQuestion, answer: Json): string[] {
  const { variable, type, min = -Infinity, max = Infinity, choices = [] } = question;
  const expected = (value: Json, what: string): string =>
    `Value ${pythonText(value)} for '${variable}' expected to be ${what}.`;
  const outside = (amount: number, remark: string): string[] => {
    const start = `'${variable}' value ${pythonText(answer)} is too`;
    if (amount < min) return [`${start} small (${remark}must be at least ${min}).`];
    return amount > max ? [`${start} large (must be no more than ${max}).`] : [];
  };
  const allowed = typeof choices === 'string' ? choices.split('\n') : choices;
  const unlisted = (value: Json): string[] =>
    typeof value === 'string' && allowed.includes(value)
      ? []
      : [expected(value, `one of [${allowed.map((choice) => `'${choice}'`).join(', ')}]`)];

  switch (type) {
    case 'multiplechoice':
      return unlisted(answer);
    case 'multiselect':
      return Array.isArray(answer) ? answer.flatMap(unlisted) : [`'${variable}' value is expected to be a list.`];
    case 'integer':
      return typeof answer === 'number' && Number.isInteger(answer)
        ? outside(answer, '')
        : [expected(answer, 'an integer')];
    case 'float':
      return typeof answer === 'number' ? outside(answer, '') : [expected(answer, 'a numeric type')];
    default:
      return typeof answer === 'string'
        ? outside(answer.length, `length is ${answer.length} `)
        : [expected(answer, 'a string')];
  }
}

/** As Python prints it. */
function pythonText(value: Json): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
