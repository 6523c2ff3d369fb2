import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Evidence } from './checker/evidence.js';
import type { Scene } from './havoc.js';
import type { Installation } from './replica.js';
import { ENVIRONMENTS, RULES } from './site.js';
import { onFastClock, SPEED } from './time.js';

const EVENTS = `
  select seq::int, (extract(epoch from at) * 1000)::float8 as at, kind, request_id as "requestId", actor, hash, salt, text,
    to_char(at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') as stamp, data::text as json
  from audit_events left join audit_texts using (seq) order by seq`;
const REQUESTS = 'select request_id as id, text, reasons, job_id::int as "jobId", outcome from audit_requests';

/** Gathers what AWX, Telegram and PostgreSQL each saw, as plain data. */
export async function collect({ cluster, awx, telegram }: Scene, installation: Installation): Promise<Evidence> {
  const { program, cwd, env } = installation;
  const verify = spawn(process.execPath, [program, 'audit', 'verify'], { cwd, env, stdio: 'inherit' });
  const [verifyExitCode] = await once(verify, 'close');
  const environmentOf = (inventory: number | null) =>
    Object.entries(ENVIRONMENTS).find(([, site]) => awx.sandbox.inventory(site.inventory).id === inventory)?.[0];

  return {
    rules: RULES,
    transitMs: 1000 * SPEED,
    jobs: [...awx.sandbox.jobs.all.values()].map(({ id, template, settings, hosts, status, ...job }) => ({
      ...{ id, hosts, status, template: template.name, vars: settings.extra_vars },
      environment: environmentOf(settings.inventory),
      checkMode: settings.job_type === 'check',
      calledAt: awx.calledAt.get(id) ?? job.createdAt,
      startedAt: job.createdAt,
      finishedAt: job.finishedAt ?? Date.now(),
    })),
    updates: telegram.updates,
    acknowledged: telegram.api.acknowledged,
    messages: telegram.api.sent.map(({ chat, id, text }) => ({ chat, id, text })),
    events: (await cluster.query(EVENTS)).map((event) => ({ ...event, at: onFastClock(event.at) })),
    requests: await cluster.query(REQUESTS),
    verifyExitCode,
  };
}
