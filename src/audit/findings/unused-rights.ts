import { and, gt, gte, inArray, sql } from 'drizzle-orm';
import { accessEnded, mayRun } from '../../policy/access.js';
import { isApprover } from '../../policy/guards/approval.js';
import type { Placement, Rulebook } from '../../rulebook/rulebook.js';
import { auditEvents } from '../../store/schema/audit.js';
import { createFinding, type AuditFinding, type FindingsContext, type FindingSubject } from './finding.js';

/** Either a person in an environment, or a playbook. */
interface RightUse {
  readonly environment: string | null;
  readonly person: string | null;
  readonly playbook: string | null;
}

/** Rights kept for emergencies, such as `pause` and `break-glass`, are meant to lie unused and are left out. */
export async function findUnusedRights({ db, rulebook, since, now }: FindingsContext): Promise<AuditFinding[]> {
  const uses = await db.query<RightUse>(
    `select environment, person, playbook from audit_requests where requested_at >= $1 and job_id is not null
     group by grouping sets ((environment, person), (playbook))`,
    [since],
  );
  // Where nothing has run, everything is unused, and that says nothing of any one right.
  if (uses.length === 0) return [];
  // The index of kinds is in the order of `seq`, so the last request before the window tells where to start.
  const lastBefore = sql`(select text_seq from audit_requests where requested_at < ${since} order by requested_at desc limit 1)`;
  const approvals = await db.orm
    .selectDistinct({ actor: auditEvents.actor })
    .from(auditEvents)
    .where(
      and(
        gte(auditEvents.at, new Date(since)),
        inArray(auditEvents.kind, ['approval', 'approval_refused']),
        gt(auditEvents.seq, sql`coalesce(${lastBefore}, 0)`),
      ),
    );

  const people = [...rulebook.people.values()].filter((person) => !accessEnded(person, now));
  const production = [...rulebook.environments.values()].filter((environment) => environment.production);
  const everywhere = [...rulebook.playbooks.values()].flatMap((playbook) => [...playbook.placements.values()]);
  const approvable = [...new Map(everywhere.map((one) => [one.guards.approvers.join(), one])).values()];
  return [
    ...production.flatMap(({ name: environment }) => {
      const placements = distinctPlacements(rulebook, environment);
      const runners = people.filter((person) => placements.some((placement) => mayRun(person, placement)));
      return reportUnused(
        { right: 'run', environment },
        runners.map(({ name }) => name),
        uses.filter((use) => use.environment === environment).map(({ person }) => person),
        (share) => `${share} people who may run playbooks on ${environment} ran none in this window`,
        'Ask whether they still need it. If not, take the role away or set until in policies/people.yaml.',
      );
    }),
    ...reportUnused(
      { right: 'approve' },
      people
        .filter((person) => approvable.some((placement) => isApprover(person, placement, now)))
        .map(({ name }) => name),
      approvals.map(({ actor }) => actor),
      (share) => `${share} people who may approve answered no request for approval in this window`,
      'Ask whether they still need it. If not, give them a role without can: [approve].',
    ),
    ...reportUnused(
      { right: 'playbook' },
      [...rulebook.playbooks.keys()],
      uses.map(({ playbook }) => playbook),
      (share) => `${share} playbooks were not run in this window`,
      'Remove from playbook-catalog.yaml those that nobody needs, even in an emergency.',
    ),
  ];
}

/** One for each list of roles, which is all that `mayRun` tells apart within an environment. */
function distinctPlacements({ playbooks }: Rulebook, environment: string): Placement[] {
  const all = [...playbooks.values()].flatMap(({ placements }) => placements.get(environment) ?? []);
  return [...new Map(all.map((placement) => [placement.roles.join(), placement])).values()];
}

function reportUnused(
  subject: Omit<FindingSubject & { type: 'unused_right' }, 'type'>,
  holders: readonly string[],
  users: readonly (string | null)[],
  summary: (share: string) => string,
  advice: string,
): AuditFinding[] {
  const used = new Set(users);
  const names = holders.filter((name) => !used.has(name)).sort();
  if (names.length === 0) return [];
  const evidence = { count: names.length, requests: [], names };
  return [
    createFinding(
      { type: 'unused_right', ...subject },
      evidence,
      summary(`${names.length} of ${holders.length}`),
      advice,
    ),
  ];
}
