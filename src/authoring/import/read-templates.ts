// Finds the job templates, surveys and roles in another tool's file, and reads each into one form.
import { basename, dirname, parse, resolve } from 'node:path';
import { z } from 'zod';
import { parseAwxVariables } from '../../awx/variables.js';
import { quote } from '../../rulebook/problem.js';
import { text as catalogText } from '../../rulebook/schema/scalars.js';
import {
  asMap,
  isMap,
  maybe,
  maybeFlag,
  maybeNumber,
  maybeProse,
  maybeReference,
  maybeText,
  type Fields,
} from './loose.js';
import { readRoleOptions, readSurveyQuestions, type ImportedVariable } from './read-variables.js';

/** Config as code adds any suffix to its keys, as in `controller_templates_all`. */
const WORKFLOW_KEY = /(^|[_.])(workflows|workflow_(job_)?templates)(_|$)|(\.|tower_)workflow_(job_)?template$/;
const TEMPLATE_KEY = /(^|_)(job|controller|tower|awx|aap)_templates(_|$)|^templates$|(\.|tower_)job_template$/;
/** These mention templates, and define none. */
const MENTION_KEY = /^(controller|tower|awx|aap)_.*(notification|launch|roles|schedules)|^notification_templates/;

/** What one draft is made from, whatever kind of file told of it. */
export interface ImportedTemplate {
  readonly name: string;
  readonly description?: string;
  readonly variables: readonly ImportedVariable[];
  readonly notes: readonly string[];
  /** Known only of a job template. */
  readonly launch?: { readonly inventory?: string; readonly asksInventory: boolean; readonly asksLimit: boolean };
}

const anything = z.unknown().optional();
const survey = z.object({ name: maybeText, description: maybeText, spec: z.array(z.unknown()).default([]) });
const role = z.object({ short_description: maybeProse, description: maybeProse, options: anything });
const template = z.object({
  name: maybeText,
  new_name: maybeText,
  description: maybeText,
  state: maybeText,
  copy_from: maybeText,
  job_type: maybeText,
  limit: maybeText,
  job_slice_count: maybeNumber,
  extra_vars: anything,
  inventory: maybeReference,
  summary_fields: maybe(z.object({ inventory: maybeReference })),
  // The short names are those of Ansible's own modules.
  ask_inventory_on_launch: maybeFlag,
  ask_inventory: maybeFlag,
  ask_limit_on_launch: maybeFlag,
  ask_limit: maybeFlag,
  ask_job_type_on_launch: maybeFlag,
  ask_job_type: maybeFlag,
  survey_enabled: maybeFlag,
  survey: anything,
  survey_spec: anything,
  related: maybe(z.object({ survey_spec: anything })),
});

const NAME_IT = 'Set "template" to the name of the job template';

/**
 * Looks at any depth, since teams nest definitions in plays, tasks and variables. A string in the list says why that
 * definition makes no draft.
 */
export function readTemplates(data: unknown, file: string): (ImportedTemplate | string)[] {
  if (Array.isArray(data)) {
    const isSurvey = data.some((item) => isMap(item) && 'variable' in item);
    return isSurvey ? [readSurvey({ spec: data }, file)] : data.flatMap((item) => readTemplates(item, file));
  }
  if (!isMap(data)) return [];
  if ('name' in data && 'playbook' in data) return [readJobTemplate(data)];
  if (data.asset_type === 'workflow' || (data.type === 'workflow_job_template' && 'survey_enabled' in data))
    return [refuseWorkflow(data)];
  if (Array.isArray(data.spec)) return [readSurvey(data, file)];

  return Object.entries(data).flatMap(([key, value]) => {
    if (MENTION_KEY.test(key)) return [];
    if (key === 'argument_specs' && isMap(value))
      return Object.entries(value).map(([entryPoint, fields]) => readRole(entryPoint, fields, resolve(file)));
    if (WORKFLOW_KEY.test(key)) return listDefinitions(value).map(refuseWorkflow);
    return TEMPLATE_KEY.test(key) ? listDefinitions(value).map(readJobTemplate) : readTemplates(value, file);
  });
}

/** A list of definitions, one alone, or a map of them by name. */
function listDefinitions(value: unknown): Fields[] {
  if (Array.isArray(value)) return value.filter(isMap);
  if (!isMap(value)) return [];
  if ('name' in value) return [value];
  return Object.entries(value).flatMap(([name, inner]) => (isMap(inner) ? { name, ...inner } : listDefinitions(inner)));
}

function refuseWorkflow(fields: Fields): string {
  return `${quoteTemplateName(maybeText.parse(fields.name))} is a workflow, whose hosts cannot be shown beforehand. Use its job templates.`;
}

function readSurvey(fields: Fields, file: string): ImportedTemplate {
  const { name, description, spec } = survey.parse(fields);
  const notes = [`${NAME_IT} that has this survey.`];
  return { name: firstUsable(name, parse(file).name), description, variables: readSurveyQuestions(spec), notes };
}

function readJobTemplate(fields: Fields): ImportedTemplate | string {
  const given = template.parse(fields);
  const name = given.new_name ?? given.name;
  if (given.state === 'absent') return `${quoteTemplateName(name)} has "state: absent", so AWX will not have it.`;
  if (name === undefined || !catalogText.safeParse(name).success) {
    return `${quoteTemplateName(name)} has no plain name: it is empty, too long, or holds Jinja. Import it with --awx.`;
  }

  const notes: string[] = [];
  const variables = readTemplateSurvey(given, notes);
  const ownVars = Object.keys(parseAwxVariables(given.extra_vars));
  if (ownVars.length > 0) notes.push(`Its own variables stay in AWX, and still apply: ${ownVars.join(', ')}.`);
  if (given.limit) notes.push(`Its own limit, ${quote(given.limit)}, is not carried over: the targets replace it.`);
  if (given.copy_from) notes.push(`What it copies from ${quote(given.copy_from)} is not here. Import it with --awx.`);
  if ((given.job_slice_count ?? 1) > 1) notes.push('It is sliced, and will be refused. Set Job Slicing to 1 in AWX.');
  if (given.job_type === 'check' && !(given.ask_job_type_on_launch ?? given.ask_job_type)) {
    notes.push('It makes dry runs only. For real runs, turn on "Prompt on launch" for Job Type in AWX.');
  }
  const launch = {
    inventory: given.summary_fields?.inventory ?? given.inventory,
    asksInventory: given.ask_inventory_on_launch ?? given.ask_inventory ?? false,
    asksLimit: given.ask_limit_on_launch ?? given.ask_limit ?? false,
  };
  return { name, description: given.description, variables, notes, launch };
}

function readTemplateSurvey(given: z.output<typeof template>, notes: string[]): ImportedVariable[] {
  const candidates = [given.survey_spec, given.survey, given.related?.survey_spec];
  const found = candidates.find((each) => each !== undefined && each !== null && each !== '');
  const spec = survey.safeParse(Array.isArray(found) ? { spec: found } : found).data?.spec;
  if (given.survey_enabled === false) {
    const names = readSurveyQuestions(spec ?? []).map(({ name }) => name);
    if (names.length > 0) notes.push(`Not carried over: its survey, which is switched off (${names.join(', ')}).`);
    return [];
  }
  if (!spec && (found !== undefined || given.survey_enabled)) {
    notes.push('Not carried over: its survey, which is not in this file. Import the survey itself, or use --awx.');
  }
  return readSurveyQuestions(spec ?? []);
}

function readRole(entryPoint: string, fields: unknown, path: string): ImportedTemplate {
  const { short_description, description, options } = role.parse(asMap(fields));
  const folder = dirname(path);
  const roleName = basename(folder) === 'meta' ? basename(dirname(folder)) : undefined;
  const name = firstUsable(roleName, entryPoint === 'main' ? short_description : undefined, parse(path).name);
  return {
    name: entryPoint === 'main' ? name : firstUsable(`${name} ${entryPoint}`),
    description: short_description ?? description,
    variables: readRoleOptions(options),
    notes: [
      `${NAME_IT} that runs this role, and turn on its "Prompt on launch" for Variables and Limit.`,
      "A default here is sent with every run and overrides the inventory, as a role's own does not. Remove any that should not.",
    ],
  };
}

function firstUsable(...names: (string | undefined)[]): string {
  return names.find((name) => catalogText.safeParse(name).success) ?? 'draft';
}

function quoteTemplateName(name: string | undefined): string {
  return name === undefined ? 'A template' : JSON.stringify(name.slice(0, 512));
}
