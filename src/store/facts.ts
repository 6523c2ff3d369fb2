// The questions that the guards ask of past and present runs.
import { and, arrayOverlaps, eq, gt, inArray, ne, or } from 'drizzle-orm';
import type { HostHolder } from '../domain/request/refusal.js';
import { shareMachine, type Machines } from '../domain/run/machine.js';
import { IN_AWX, isIn, isLongUnknown, jobOf } from '../domain/run/run.js';
import type { PastLaunch } from '../domain/run/stored-facts.js';
import type { Session } from './database.js';
import { runs } from './schema/runs.js';

/** The launches of these entries, by name or by Telegram id. One that certainly started no job is left out. */
export async function findRecentLaunches(
  { orm }: Session,
  entries: readonly { name: string; telegram?: number }[],
  since: number,
): Promise<PastLaunch[]> {
  const { launchedAt, rateKey, environment, inventoryId, templateId } = runs;
  const names = entries.map(({ name }) => name);
  const ids = entries.flatMap(({ telegram }) => telegram ?? []);
  const rows = await orm
    .select({ at: launchedAt, rateKey, environment, inventoryId, templateId })
    .from(runs)
    .where(
      and(
        or(inArray(runs.person, names), inArray(runs.launchedBy, ids)),
        gt(launchedAt, since),
        ne(runs.state, 'not_launched'),
      ),
    );
  return rows.flatMap((row) =>
    row.at === null || row.rateKey === null ? [] : { ...row, at: row.at, rateKey: row.rateKey },
  );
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

export function countScheduledRuns({ orm }: Session, person: string): Promise<number> {
  return orm.$count(runs, and(eq(runs.state, 'scheduled'), eq(runs.person, person)));
}

/** Whether a launch of this template awaits its reply. */
export async function isTemplateLaunching({ orm }: Session, templateId: number): Promise<boolean> {
  return (await orm.$count(runs, and(eq(runs.state, 'launching'), eq(runs.templateId, templateId)))) > 0;
}
