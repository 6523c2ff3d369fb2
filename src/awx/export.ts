import { z } from 'zod';
import type { AwxExport } from './awx.js';
import { fewAtATime } from './few-at-a-time.js';
import { PAGE_SIZE, type AwxHttp } from './http.js';
import { namedRow } from './look-up.js';
import { fallBackOnStatus } from './reply.js';

const templateRow = z.looseObject({ id: z.int(), survey_enabled: z.boolean().default(false) });

export async function exportTemplates(http: AwxHttp, organization?: string): Promise<AwxExport> {
  const query = { organization__name: organization, order_by: 'id', page_size: PAGE_SIZE };
  const [rows, workflows] = await Promise.all([
    http.list(templateRow, 'job_templates/', query),
    fallBackOnStatus([400, 403, 404], [], http.list(namedRow, 'workflow_job_templates/', query)),
  ]);

  const templates = await fewAtATime(rows, async (row) => ({
    ...row,
    survey_spec: row.survey_enabled ? await http.get(z.unknown(), `job_templates/${row.id}/survey_spec/`) : {},
  }));
  return { job_templates: templates, workflow_job_templates: workflows };
}
