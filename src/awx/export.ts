import { z } from 'zod';
import type { AwxExport } from './awx.js';
import { PAGE_SIZE, type AwxHttp } from './http.js';
import { namedRow } from './look-up.js';
import { unless } from './reply.js';

const SURVEYS_AT_ONCE = 8;

const reference = z.object({ name: z.string() }).nullish();
const templateRow = z.looseObject({
  id: z.int(),
  survey_enabled: z.boolean().default(false),
  summary_fields: z.object({ inventory: reference, organization: reference }).default({}),
});

export async function exportTemplates(http: AwxHttp, organization?: string): Promise<AwxExport> {
  const query = { organization__name: organization, order_by: 'id', page_size: PAGE_SIZE };
  const [rows, workflows] = await Promise.all([
    http.list(templateRow, 'job_templates/', query),
    unless([400, 403, 404], [], http.list(namedRow, 'workflow_job_templates/', query)),
  ]);

  const templates = [];
  for (let start = 0; start < rows.length; start += SURVEYS_AT_ONCE) {
    const batch = rows.slice(start, start + SURVEYS_AT_ONCE).map(async ({ summary_fields, ...row }) => ({
      ...row,
      ...summary_fields,
      survey_spec: row.survey_enabled ? await http.get(z.unknown(), `job_templates/${row.id}/survey_spec/`) : {},
    }));
    templates.push(...(await Promise.all(batch)));
  }
  return { job_templates: templates, workflow_job_templates: workflows };
}
