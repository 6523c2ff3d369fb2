import { accessEnded, holds, mayRun } from '../../policy/access.js';
import type { Placement, Rulebook } from '../../rulebook/rulebook.js';
import { finding, type Finding, type Search, type Subject } from './finding.js';

interface Use {
  readonly environment: string;
  readonly people: readonly string[];
  readonly playbooks: readonly string[];
}

/** Rights kept for emergencies, such as `pause` and `break-glass`, are meant to lie unused and are left out. */
export async function unusedRights({ db, rulebook, since, now }: Search): Promise<Finding[]> {
  const uses = await db.query<Use>(
    `select environment, array_agg(distinct person) as people, array_agg(distinct playbook) as playbooks
     from (select distinct environment, person, playbook from audit_requests
       where requested_at >= $1 and job_id is not null) launched
     group by 1`,
    [since],
  );
  // Where nothing has run, everything is unused, and that says nothing of any one right.
  if (uses.length === 0) return [];
  const approvals = await db.query<{ actor: string }>(
    `select distinct actor from audit_events where at >= $1 and kind in ('approval', 'approval_refused')`,
    [since],
  );

  const people = [...rulebook.people.values()].filter((person) => !accessEnded(person, now));
  const production = [...rulebook.environments.values()].filter((environment) => environment.production);
  return [
    ...production.flatMap(({ name: environment }) => {
      const placements = distinctPlacements(rulebook, environment);
      const runners = people.filter((person) => placements.some((placement) => mayRun(person, placement)));
      return unused(
        { right: 'run', environment },
        runners.map(({ name }) => name),
        uses.find((use) => use.environment === environment)?.people ?? [],
        (share) => `${share} people who may run playbooks on ${environment} ran none in this window`,
        'Ask whether they still need it. If not, take the role away or set until in policies/people.yaml.',
      );
    }),
    ...unused(
      { right: 'approve' },
      people.filter((person) => holds(person, 'approve', now)).map(({ name }) => name),
      approvals.map(({ actor }) => actor),
      (share) => `${share} people who may approve answered no request for approval in this window`,
      'Ask whether they still need it. If not, give them a role without can: [approve].',
    ),
    ...unused(
      { right: 'playbook' },
      [...rulebook.playbooks.keys()],
      uses.flatMap(({ playbooks }) => playbooks),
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

function unused(
  subject: Omit<Subject & { type: 'unused_right' }, 'type'>,
  holders: readonly string[],
  users: readonly string[],
  summary: (share: string) => string,
  advice: string,
): Finding[] {
  const used = new Set(users);
  const names = holders.filter((name) => !used.has(name)).sort();
  if (names.length === 0) return [];
  const evidence = { count: names.length, requests: [], names };
  return [
    finding({ type: 'unused_right', ...subject }, evidence, summary(`${names.length} of ${holders.length}`), advice),
  ];
}
