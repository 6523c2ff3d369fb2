import { z } from 'zod';
import { parseJson } from '../lib/json.js';
import { mayExecute } from './access.js';
import type { Awx } from './awx.js';
import { changedTasks, jobEvents } from './events.js';
import { gatewayOf } from './gateway.js';
import { AwxHttp, PAGE_SIZE, type AwxAddress } from './http.js';
import { createCensusReader, createInventoryReader } from './inventories.js';
import { jobFields, jobRow, sendLaunch, toJob } from './jobs.js';
import { parseReply, toStatusError } from './reply.js';
import { hostSummaries, outputTail, successOfSameCode } from './results.js';
import { createTemplateReader, exportTemplates } from './templates.js';

const account = z.object({ id: z.int(), username: z.string() });
const accounts = z.object({ results: z.tuple([account], account) });
const newest = z.object({ results: z.array(z.object({ id: z.int() })) });
const jobDetail = jobFields.extend({
  event_processing_finished: z.boolean().default(false),
  result_traceback: z.string().nullish(),
});

export function connectAwx({ organization, ...address }: AwxAddress & { readonly organization?: string }): Awx {
  const http = new AwxHttp(address);
  const gateway = gatewayOf(address);
  // A token never changes hands, so its account is asked for only once.
  let owner: z.infer<typeof account> | undefined;
  const me: Awx['me'] = async () => {
    [owner] = (await http.get(accounts, 'me/')).results;
    return owner;
  };
  const knownAccount: Awx['me'] = async () => owner ?? me();

  return {
    me,
    template: createTemplateReader(http, organization),
    inventory: createInventoryReader(http, knownAccount, organization),
    census: createCensusReader(http, organization),
    launch: (templateId, body) => sendLaunch(http, templateId, body),
    hostSummaries: (jobId) => hostSummaries(http, jobId),
    jobEvents: (jobId, kinds, after) => jobEvents(http, jobId, kinds, after),
    successOfSameCode: (job) => successOfSameCode(http, job),
    changedTasks: (jobId) => changedTasks(http, jobId),
    outputTail: (jobId) => outputTail(http, jobId),
    exportTemplates: () => exportTemplates(http, organization),

    mayExecute: (templateId, username) => mayExecute(http, gateway, `job_templates/${templateId}/`, username),

    async watermark(templateId) {
      const { results } = await http.get(newest, 'jobs/', { job_template: templateId, order_by: '-id', page_size: 1 });
      return Math.max(0, ...results.map(({ id }) => id));
    },

    async ownJobsAfter(templateId, watermark) {
      const { id: ours } = await knownAccount();
      const query = { job_template: templateId, created_by: ours, launch_type: 'manual', id__gt: watermark };
      return (await http.list(jobRow, 'jobs/', { ...query, order_by: 'id' })).filter(
        (job) => job.id > watermark && job.templateId === templateId && (job.launchedBy?.id ?? ours) === ours,
      );
    },

    async jobs(ids) {
      const pages = splitIntoPages(ids).map((some) =>
        http.list(jobRow, 'jobs/', { id__in: some, order_by: 'id', page_size: PAGE_SIZE }),
      );
      return (await Promise.all(pages)).flat();
    },

    async job(id) {
      const reply = await http.getRaw(`jobs/${id}/`);
      // A proxy's 404 is a page of HTML, and does not mean that the job is gone.
      if (reply.status === 404 && parseJson(reply.text) !== undefined) return undefined;
      const row = parseReply(jobDetail, reply);
      return { ...toJob(row), resultsReady: row.event_processing_finished, traceback: row.result_traceback ?? '' };
    },

    async cancel(jobId) {
      const reply = await http.post(`jobs/${jobId}/cancel/`, {});
      if (reply.status === 202) return 'accepted';
      if ([403, 404, 405].includes(reply.status)) return 'refused';
      throw toStatusError(reply);
    },

    async *jobsSince(templateIds, since) {
      const query = {
        created__gte: new Date(since).toISOString().replace('.000', ''),
        order_by: 'id',
        page_size: PAGE_SIZE,
      };
      for (const some of splitIntoPages(templateIds))
        yield* http.rows(jobRow, 'jobs/', { job_template__in: some, ...query });
    },

    jobUrl(jobId) {
      // The address goes to chats, so it loses any password that the setting holds.
      const site = address.url.replace(/\/\/[^/]*@/, '//');
      return `${site}/${gateway ? 'execution' : '#'}/jobs/playbook/${jobId}/output`;
    },
  };
}

/** No ids make no page: AWX refuses an empty list. */
function splitIntoPages(ids: readonly number[]): number[][] {
  const unique = [...new Set(ids)];
  return Array.from({ length: Math.ceil(unique.length / PAGE_SIZE) }, (_, page) =>
    unique.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );
}
