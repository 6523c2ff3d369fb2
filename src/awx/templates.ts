import { z } from 'zod';
import type { Template } from '../domain/run/awx-facts.js';
import { digest } from '../lib/digest.js';
import { AwxError, type Awx, type AwxExport } from './awx.js';
import { fewAtATime } from './few-at-a-time.js';
import { PAGE_SIZE, type AwxHttp } from './http.js';
import { createLookUp, namedRow, pickByName } from './look-up.js';
import { readPresets } from './presets.js';
import { fallBackOnAwxError, fallBackOnStatus, parseReply } from './reply.js';
import { survey, type Survey } from './survey.js';
import { readAwxVariables } from './variables.js';

/** What decides what runs. Job history, `modified` and the project's sync state do not. */
const DECISIVE = [
  'project',
  'playbook',
  'scm_branch',
  'job_type',
  'limit',
  'job_tags',
  'skip_tags',
  'start_at_task',
  'extra_vars',
  'become_enabled',
  'force_handlers',
  'execution_environment',
];

const flag = z.boolean().default(false);
const text = z.string().default('');

const templateRow = z.looseObject({
  ...namedRow.shape,
  project: z.int().nullish(),
  job_slice_count: z.number().optional(),
  summary_fields: namedRow.shape.summary_fields.unwrap().extend({
    user_capabilities: z.object({ start: flag }).optional(),
    credentials: z.array(z.object({ id: z.int() })).default([]),
  }),
});

const launchInfo = z.object({
  passwords_needed_to_start: z.array(z.unknown()),
  survey_enabled: z.boolean(),
  ask_inventory_on_launch: flag,
  ask_limit_on_launch: flag,
  ask_job_type_on_launch: flag,
  ask_tags_on_launch: flag,
  ask_skip_tags_on_launch: flag,
  ask_scm_branch_on_launch: flag,
  ask_diff_mode_on_launch: flag,
  ask_variables_on_launch: flag,
  defaults: z.object({
    inventory: z.object({ id: z.int().nullish() }).nullish(),
    limit: z.string(),
    job_type: z.string(),
    job_tags: text,
    skip_tags: text,
    scm_branch: text,
    extra_vars: z.unknown().optional(),
    job_slice_count: z.number().optional(),
  }),
});

interface Details {
  readonly info: z.infer<typeof launchInfo>;
  readonly asked: Survey;
}

export function createTemplateReader(http: AwxHttp, organization?: string): Awx['template'] {
  const find = createLookUp(
    async (name) =>
      pickByName(await http.list(templateRow, 'job_templates/', { name, organization__name: organization }), name),
    (id) => readDetails(http, id),
  );
  return async (name) => {
    const found = await find(name);
    if (typeof found !== 'string') return toTemplate(found.row, found.details);
    if (found === 'ambiguous') return found;
    const workflows = await fallBackOnAwxError([], http.list(namedRow, 'workflow_job_templates/', { name }));
    return pickByName(workflows, name) === 'missing' ? 'missing' : 'workflow';
  };
}

async function readDetails(http: AwxHttp, id: number): Promise<Details> {
  const [info, surveyReply] = await Promise.all([
    http.get(launchInfo, `job_templates/${id}/launch/`),
    http.getRaw(`job_templates/${id}/survey_spec/`),
  ]);
  // AWX returns a switched-off survey all the same.
  return { info, asked: info.survey_enabled ? parseReply(survey, surveyReply) : survey.parse({}) };
}

function toTemplate(row: z.infer<typeof templateRow>, { info, asked }: Details): Template {
  const { inventory, extra_vars, job_slice_count, ...own } = info.defaults;
  const slices = [job_slice_count, row.job_slice_count].filter((count) => count !== undefined);
  if (slices.length === 0) throw new AwxError('bad_reply', 'AWX does not say whether the template is sliced.');
  const ownVars = readAwxVariables(extra_vars);
  return {
    id: row.id,
    name: row.name,
    project: row.project ?? undefined,
    canStart: row.summary_fields.user_capabilities?.start ?? false,
    sliced: slices.some((count) => count > 1),
    needsPasswords: info.passwords_needed_to_start.length > 0,
    asks: {
      inventory: info.ask_inventory_on_launch,
      limit: info.ask_limit_on_launch,
      job_type: info.ask_job_type_on_launch,
      job_tags: info.ask_tags_on_launch,
      skip_tags: info.ask_skip_tags_on_launch,
      scm_branch: info.ask_scm_branch_on_launch,
      diff_mode: info.ask_diff_mode_on_launch,
      extra_vars: info.ask_variables_on_launch,
    },
    own: { ...own, inventory: inventory?.id ?? null },
    ownVars: ownVars ?? {},
    survey: asked.questions,
    presets: readPresets({ ...row, ...own }, ownVars, asked),
    // Open cards of 0.1.0 hold this very digest, so its recipe cannot change. `saltTemplate` adds what it lacks.
    fingerprint: digest({
      row: DECISIVE.map((field) => row[field] ?? null),
      credentials: row.summary_fields.credentials.map(({ id }) => id).toSorted((a, b) => a - b),
      own,
      extra_vars,
      questions: asked.questions.map((question) => ({ ...question, choices: question.choices.map(String) })),
    }),
  };
}

const exportedRow = z.looseObject({ id: z.int(), survey_enabled: z.boolean().default(false) });

export async function exportTemplates(http: AwxHttp, organization?: string): Promise<AwxExport> {
  const query = { organization__name: organization, order_by: 'id', page_size: PAGE_SIZE };
  const [rows, workflows] = await Promise.all([
    http.list(exportedRow, 'job_templates/', query),
    fallBackOnStatus([400, 403, 404], [], http.list(namedRow, 'workflow_job_templates/', query)),
  ]);

  const templates = await fewAtATime(rows, async (row) => ({
    ...row,
    survey_spec: row.survey_enabled ? await http.get(z.unknown(), `job_templates/${row.id}/survey_spec/`) : {},
  }));
  return { job_templates: templates, workflow_job_templates: workflows };
}
