// How AWX checks a launch request and its survey answers, in AWX's own words, and which settings the job gets.
import { z } from 'zod';
import { parseAwxVariables } from '../awx/variables.js';
import type { Json } from '../lib/schema.js';
import { botMayUse, byId, SWITCHES, type SandboxQuestion, type SandboxTemplate, type Site } from './site.js';

const FIELDS = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[];

export type JobSettings = Pick<SandboxTemplate, keyof typeof SWITCHES> & {
  extra_vars: Record<string, Json>;
  scm_revision?: string;
};

type LaunchCheck =
  | { readonly status: 201; readonly settings: JobSettings; readonly ignored: Record<string, Json> }
  | { readonly status: 400; readonly errors: Record<string, string[]> }
  | { readonly status: 403 };

export function settingsOf(template: SandboxTemplate): JobSettings {
  const { inventory, limit, job_type, job_tags, skip_tags, scm_branch, diff_mode } = template;
  const extra_vars = { ...parseAwxVariables(template.extra_vars), ...surveyDefaults(activeSurvey(template)) };
  return {
    inventory,
    limit,
    job_type,
    job_tags,
    skip_tags,
    scm_branch,
    diff_mode,
    extra_vars,
    scm_revision: template.commit,
  };
}

function launchSchema(site: Site): z.ZodType<Partial<Omit<JobSettings, 'extra_vars'>> & { extra_vars?: unknown }> {
  const text = z.string('Not a valid string.');
  const fields = z.object({
    inventory: z.int().refine((id) => byId(site.inventories, id), {
      error: ({ input }) => `Invalid pk "${String(input)}" - object does not exist.`,
    }),
    job_type: z.enum(['run', 'check'], { error: ({ input }) => `"${String(input)}" is not a valid choice.` }),
    limit: text,
    job_tags: text,
    skip_tags: text,
    scm_branch: text,
    diff_mode: z.boolean(),
    extra_vars: z.unknown(),
  });
  return fields.partial();
}

/** What the template does not prompt for is dropped, and the job runs anyway. */
export function checkLaunch(site: Site, template: SandboxTemplate, body: unknown): LaunchCheck {
  if (!botMayUse(template)) return { status: 403 };
  const parsed = launchSchema(site).safeParse(body);
  if (!parsed.success) return { status: 400, errors: z.flattenError(parsed.error).fieldErrors };

  const settings = settingsOf(template);
  const ignored: Record<string, Json> = {};
  for (const field of FIELDS) {
    const value = parsed.data[field];
    if (value === undefined || value === template[field]) continue;
    Object.assign(template[SWITCHES[field]] ? settings : ignored, { [field]: value });
  }

  if (/^[0-9a-f]{40}$/.test(settings.scm_branch)) settings.scm_revision = settings.scm_branch;

  const survey = activeSurvey(template);
  const answers = parseAwxVariables(parsed.data.extra_vars);
  const ownVars = parseAwxVariables(template.extra_vars);
  const dropped: Record<string, Json> = {};
  for (const [name, value] of Object.entries(answers)) {
    const asked = template.ask_variables_on_launch || survey.some((question) => question.variable === name);
    if (asked) settings.extra_vars[name] = value;
    else if (JSON.stringify(value) !== JSON.stringify(ownVars[name])) dropped[name] = value;
  }
  if (Object.keys(dropped).length > 0) ignored.extra_vars = dropped;
  for (const { variable, type } of survey) {
    if (type === 'password' && variable in settings.extra_vars) settings.extra_vars[variable] = '$encrypted$';
  }

  const inventory = byId(site.inventories, settings.inventory);
  const errors = Object.entries({
    variables_needed_to_start: surveyErrors(survey, answers),
    passwords_needed_to_start: template.passwordsNeeded,
    resources_needed_to_start: inventory ? [] : ['Job Template inventory is missing or undefined.'],
  }).filter(([, messages]) => messages.length > 0);
  if (errors.length > 0) return { status: 400, errors: Object.fromEntries(errors) };
  if (inventory && inventory.id !== template.inventory && !botMayUse(inventory)) return { status: 403 };
  return { status: 201, settings, ignored };
}

export function activeSurvey(template: SandboxTemplate): SandboxTemplate['survey'] {
  return template.survey_enabled ? template.survey : [];
}

/** A required question needs an answer even when it has a default. */
function surveyErrors(survey: readonly SandboxQuestion[], answers: JobSettings['extra_vars']): string[] {
  return survey.flatMap((question) => {
    const answer = answers[question.variable];
    if (answer !== undefined) return answerErrors(question, answer);
    return question.required ? [`'${question.variable}' value missing`] : [];
  });
}

/** A default applies only if it is itself a valid answer. */
function surveyDefaults(survey: readonly SandboxQuestion[]): JobSettings['extra_vars'] {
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
  const allowed = typeof choices === 'string' ? choices.split(/\r\n|[\r\n]/).filter((line) => line.trim()) : choices;
  // Python's `in`: "1" is not 1, but true is.
  const plain = (value: Json): Json => (typeof value === 'boolean' ? Number(value) : value);
  const listed = allowed.map((choice) => (typeof choice === 'string' ? `'${choice}'` : pythonText(choice)));
  const unlisted = (value: Json): string[] =>
    allowed.some((choice) => plain(choice) === plain(value)) ? [] : [expected(value, `one of [${listed.join(', ')}]`)];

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
        ? outside(Array.from(answer).length, `length is ${Array.from(answer).length} `)
        : [expected(answer, 'a string')];
  }
}

/** As Python prints it. */
function pythonText(value: Json): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
