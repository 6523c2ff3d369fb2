// A template may hold secrets of any shape, so neither its values nor a plain hash of them may be stored.
import type { Choice, SurveyQuestion, Template } from '../domain/run/awx-facts.js';
import { digest } from '../lib/digest.js';
import { readBoolean } from '../rulebook/value.js';
import type { Authorized } from './authorize.js';
import { limitOf, wantedVars } from './launch-body.js';
import { surveyAnswer } from './survey-answer.js';

/** Stands in the log for a field that is neither blank nor what the plan wanted. */
export const WITHHELD = '[withheld]';

/** With a fingerprint against which nobody can test a guess without the salt. */
export function saltTemplate(template: Template, salt: string): Template {
  return { ...template, fingerprint: digest([salt, template.fingerprint, template.survey, template.presets]) };
}

/**
 * What is chained of a template: its form, and of its values only those that the request or the rulebook holds too.
 * The same request gets the same verdict from these as from the whole template.
 */
export function templateFacts(
  { playbook, placement, vars }: Authorized,
  hosts: readonly string[],
  template: Template,
): Omit<Template, 'fingerprint' | 'presets'> {
  const { id, name, canStart, sliced, needsPasswords, asks, own, ownVars, survey } = template;
  const wanted = new Map(wantedVars(template, { playbook, placement, hosts, vars }));
  const fields = { limit: limitOf(playbook, hosts), ...playbook.launch };
  const field = (key: keyof typeof fields): string =>
    own[key] === '' || own[key] === fields[key] ? own[key] : WITHHELD;

  // A value that the template would only have had replaced is not kept even if it is equal.
  const reliedOn = Object.entries(ownVars).filter(
    ([key, value]) =>
      !asks.extra_vars &&
      !survey.some(({ variable }) => variable === key) &&
      wanted.has(key) &&
      digest(wanted.get(key)) === digest(value),
  );

  const knownChoices = (question: SurveyQuestion): Choice[] => {
    const listed = playbook.vars.get(question.variable)?.expected.choices ?? [];
    const answers = [wanted.get(question.variable) ?? null, ...listed].flatMap((value) =>
      [value].flat().flatMap((item) => surveyAnswer(question, item)),
    );
    return question.choices.filter((choice) => answers.includes(choice) || readBoolean(String(choice)) !== undefined);
  };

  return {
    ...{ id, name, canStart, sliced, needsPasswords, asks },
    own: {
      inventory: own.inventory,
      job_type: own.job_type,
      limit: field('limit'),
      job_tags: field('job_tags'),
      skip_tags: field('skip_tags'),
      scm_branch: field('scm_branch'),
    },
    ownVars: Object.fromEntries(reliedOn),
    survey: survey.map(({ default: _, ...question }) => ({ ...question, choices: knownChoices(question) })),
  };
}
