import { z } from 'zod';
import type { LaunchBody } from '../domain/run/plan.js';
import { AwxError, type LaunchReply } from './awx.js';
import type { AwxHttp } from './http.js';
import { jobFields, toJob } from './job-row.js';
import { ConnectionError, parseJson, parseReply, type AwxReply } from './reply.js';

const launchedJob = jobFields.extend({ ignored_fields: z.record(z.string(), z.unknown()) });
const slicedLaunch = z.object({ workflow_job: z.int() });

export async function sendLaunch(http: AwxHttp, templateId: number, body: LaunchBody): Promise<LaunchReply> {
  try {
    return readLaunch(await http.post(`job_templates/${templateId}/launch/`, body));
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    return { kind: error instanceof ConnectionError && !error.maybeSent ? 'rejected' : 'lost', why: error.message };
  }
}

function readLaunch(reply: AwxReply): LaunchReply {
  if (isRefusal(reply.status)) return { kind: 'rejected', why: reply.describe() };
  // Something runs, but its id is no job's id.
  const workflow = slicedLaunch.safeParse(parseJson(reply.text)).data?.workflow_job;
  if (workflow !== undefined) return { kind: 'lost', why: `AWX started workflow job ${workflow} instead of one job.` };
  const row = parseReply(launchedJob, reply, 201);
  return { kind: 'accepted', job: toJob(row), ignoredFields: Object.keys(row.ignored_fields) };
}

/** A proxy may answer 408 or 499 after passing the request on, and a 302 or 303 can follow a success. */
function isRefusal(status: number): boolean {
  return [301, 307, 308].includes(status) || (status >= 400 && status < 499 && status !== 408);
}
