// The questions that the guards ask of past and present runs.
import { and, arrayOverlaps, eq, gt, inArray, ne } from 'drizzle-orm';
import type { HostHolder } from '../domain/request/refusal.js';
import { shareMachine, type Machines } from '../domain/run/machine.js';
import { IN_AWX, isIn, isLongUnknown, jobOf } from '../domain/run/run.js';
import type { Session } from './database.js';
import { runs } from './schema/runs.js';

/** When the person's launches under this rate limit began. One that certainly started no job does not count. */
export async function findRecentLaunches(
  { orm }: Session,
  names: readonly string[],
  rateKey: string,
  since: number,
): Promise<number[]> {
  const rows = await orm
    .select({ at: runs.launchedAt })
    .from(runs)
    .where(
      and(
        inArray(runs.person, names),
        eq(runs.rateKey, rateKey),
        gt(runs.launchedAt, since),
        ne(runs.state, 'not_launched'),
      ),
    );
  return rows.flatMap(({ at }) => at ?? []);
}

/** The runs in AWX that hold any of these hosts, through this inventory or another. */
export async function findHostHolders(
  { orm }: Session,
  inventoryId: number,
  hosts: readonly string[],
  machines: Machines | undefined,
  now: number,
): Promise<HostHolder[]> {
  if (hosts.length === 0) return [];
  const rows = await orm
    .select({ run: runs.doc, locks: runs.locks })
    .from(runs)
    .where(and(inArray(runs.state, IN_AWX), arrayOverlaps(runs.locks, [...hosts])));
  const wanted = new Set(hosts);
  return rows.flatMap(({ run, locks }) => {
    if (!isIn(run, IN_AWX) || isLongUnknown(run, now)) return [];
    const isOurs = (host: string): boolean =>
      wanted.has(host) && (run.plan.inventory.id === inventoryId || shareMachine(host, machines, run.launch.machines));
    const held = [...new Set(locks)].filter(isOurs).sort();
    const { requestId, person, plan } = run;
    return held.length > 0
      ? { requestId, person, playbook: plan.playbook, jobId: jobOf(run)?.id, chat: run.place.chat, hosts: held }
      : [];
  });
}

export async function isPromoted({ orm }: Session, promotionKey: string): Promise<boolean> {
  const found = await orm.select({ id: runs.id }).from(runs).where(eq(runs.promotionKey, promotionKey)).limit(1);
  return found.length > 0;
}

export function countScheduledRuns({ orm }: Session, person: string): Promise<number> {
  return orm.$count(runs, and(eq(runs.state, 'scheduled'), eq(runs.person, person)));
}

/** Whether a launch of this template awaits its reply. */
export async function isTemplateLaunching({ orm }: Session, templateId: number): Promise<boolean> {
  return (await orm.$count(runs, and(eq(runs.state, 'launching'), eq(runs.templateId, templateId)))) > 0;
}
