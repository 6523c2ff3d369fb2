import { basename, dirname, parse, resolve } from 'node:path';
import { z } from 'zod';
import { readVariables } from '../../awx/variables.js';
import { quote } from '../../rulebook/problem.js';
import { text as catalogText } from '../../rulebook/scalars.js';
import type { Source } from './find.js';
import { roleInputs, surveyInputs, type Input } from './inputs.js';
import { flag, maybe, number, prose, reference, text, type Fields } from './loose.js';

/** What one draft is made from, whatever kind of file told of it. */
export interface Origin {
  readonly name: string;
  readonly description?: string;
  readonly inputs: readonly Input[];
  readonly notes: readonly string[];
  /** Known only of a job template. */
  readonly launch?: { readonly inventory?: string; readonly asksInventory: boolean; readonly asksLimit: boolean };
}

const anything = z.unknown().optional();
const survey = z.object({ name: text, description: text, spec: z.array(z.unknown()).default([]) });
const role = z.object({ short_description: prose, description: prose, options: anything });
const template = z.object({
  name: text,
  new_name: text,
  description: text,
  state: text,
  copy_from: text,
  job_type: text,
  limit: text,
  job_slice_count: number,
  extra_vars: anything,
  inventory: reference,
  summary_fields: maybe(z.object({ inventory: reference })),
  // The short names are those of Ansible's own modules.
  ask_inventory_on_launch: flag,
  ask_inventory: flag,
  ask_limit_on_launch: flag,
  ask_limit: flag,
  ask_job_type_on_launch: flag,
  ask_job_type: flag,
  survey_enabled: flag,
  survey: anything,
  survey_spec: anything,
  related: maybe(z.object({ survey_spec: anything })),
});
type Template = z.infer<typeof template>;

const NAME_IT = 'Set "template" to the name of the job template';

/** A string says why the source makes no draft. */
export function originOf(source: Source, file: string): Origin | string {
  switch (source.kind) {
    case 'template':
      return templateOrigin(template.parse(source.fields));
    case 'workflow':
      return `${named(template.parse(source.fields).name)} is a workflow, whose hosts cannot be shown beforehand. Use its job templates.`;
    case 'survey': {
      const { name, description, spec } = survey.parse(source.fields);
      const notes = [`${NAME_IT} that has this survey.`];
      return { name: firstUsable(name, parse(file).name), description, inputs: surveyInputs(spec), notes };
    }
    case 'role':
      return roleOrigin(source.entryPoint, source.fields, resolve(file));
  }
}

function templateOrigin(given: Template): Origin | string {
  const name = given.new_name ?? given.name;
  if (given.state === 'absent') return `${named(name)} has "state: absent", so AWX will not have it.`;
  if (name === undefined || !catalogText.safeParse(name).success) {
    return `${named(name)} has no plain name: it is empty, too long, or holds Jinja. Import it with --awx.`;
  }

  const notes: string[] = [];
  const inputs = templateInputs(given, notes);
  const ownVars = Object.keys(readVariables(given.extra_vars));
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
  return { name, description: given.description, inputs, notes, launch };
}

function templateInputs(given: Template, notes: string[]): Input[] {
  const candidates = [given.survey_spec, given.survey, given.related?.survey_spec];
  const found = candidates.find((each) => each !== undefined && each !== null && each !== '');
  const spec = survey.safeParse(Array.isArray(found) ? { spec: found } : found).data?.spec;
  if (given.survey_enabled === false) {
    const names = surveyInputs(spec ?? []).map(({ name }) => name);
    if (names.length > 0) notes.push(`Not carried over: its survey, which is switched off (${names.join(', ')}).`);
    return [];
  }
  if (!spec && (found !== undefined || given.survey_enabled)) {
    notes.push('Not carried over: its survey, which is not in this file. Import the survey itself, or use --awx.');
  }
  return surveyInputs(spec ?? []);
}

function roleOrigin(entryPoint: string, fields: Fields, path: string): Origin {
  const { short_description, description, options } = role.parse(fields);
  const folder = dirname(path);
  const roleName = basename(folder) === 'meta' ? basename(dirname(folder)) : undefined;
  const name = firstUsable(roleName, entryPoint === 'main' ? short_description : undefined, parse(path).name);
  return {
    name: entryPoint === 'main' ? name : firstUsable(`${name} ${entryPoint}`),
    description: short_description ?? description,
    inputs: roleInputs(options),
    notes: [
      `${NAME_IT} that runs this role, and turn on its "Prompt on launch" for Variables and Limit.`,
      "A default here is sent with every run and overrides the inventory, as a role's own does not. Remove any that should not.",
    ],
  };
}

function firstUsable(...names: (string | undefined)[]): string {
  return names.find((name) => catalogText.safeParse(name).success) ?? 'draft';
}

function named(name: string | undefined): string {
  return name === undefined ? 'A template' : JSON.stringify(name.slice(0, 512));
}
