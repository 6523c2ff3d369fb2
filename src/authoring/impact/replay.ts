import { isDeepStrictEqual } from 'node:util';
import { requestOf } from '../../domain/request/intent.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { PlanSpec } from '../../domain/run/plan.js';
import { authorize, type Authorization } from '../../policy/authorize.js';
import type { Facts } from '../../policy/facts.js';
import { compileRulebook } from '../../rulebook/compile.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Database, Session } from '../../store/database.js';
import { storedFiles } from '../../store/rulebooks.js';
import { judge, type Recorded, type Replayed } from './judge.js';
import { personRules, placementRules } from './rules.js';

export interface DecisionChange {
  /** Null for a name that neither rulebook has, which is a person's own text. */
  readonly playbook: string | null;
  readonly environment: string | null;
  readonly before: Replayed;
  readonly after: Replayed;
  /** Where both allow it: what would run otherwise. */
  readonly plan_differs: readonly string[];
  readonly count: number;
  readonly people: readonly string[];
  /** The id of the latest such request. */
  readonly example: string;
}

export interface Replay {
  readonly decisions: number;
  readonly changed: number;
  readonly cannot_tell: number;
  /** Decisions with no request to replay: its text is erased, or none was read. */
  readonly skipped: number;
  readonly changes: readonly DecisionChange[];
}

interface Logged {
  readonly request_id: string;
  readonly person: string;
  readonly intent: unknown;
  readonly facts: Facts | null;
  readonly version: number;
}

type Difference = Pick<DecisionChange, 'playbook' | 'environment' | 'before' | 'after' | 'plan_differs'>;

const PLAN_PARTS = {
  hosts: 'hosts',
  vars: 'vars',
  fixedVars: 'fixed_vars',
  launch: 'launch',
  production: 'production',
} as const satisfies Partial<Record<keyof PlanSpec, string>>;

// The decision that answered each reading. The gate's would count a request twice, and rest on approvals given then.
const DECISIONS = `
  select r.request_id, coalesce(r.data->>'person', r.actor) as person, t.text::jsonb as intent,
    d.data->'facts' as facts, (d.data->>'rulebook_version')::int as version
  from audit_events r join audit_texts t using (seq), lateral (
    select kind, data from audit_events n where n.request_id = r.request_id and n.seq > r.seq order by n.seq limit 1) d
  where r.kind = 'reading' and r.at >= $1::timestamptz and d.kind = 'decision' and d.data->>'verdict' in ('allowed', 'denied')
  order by r.seq`;

/** Judges each logged request under both rulebooks, a page at a time. */
export function replay(db: Database, current: Rulebook, proposed: Rulebook, since: number): Promise<Replay> {
  return db.transaction(async (session) => {
    await session.query(`declare logged no scroll cursor for ${DECISIONS}`, [new Date(since).toISOString()]);
    const recordedFor = recordReader(session);
    const groups = new Map<string, Difference & { count: number; people: Set<string>; example: string }>();
    const totals = { decisions: 0, changed: 0, cannot_tell: 0, skipped: 0 };

    for (let page; (page = await session.query<Logged>('fetch 500 from logged')).length > 0;) {
      for (const logged of page) {
        const request = requestOf(logged.intent);
        totals[request ? 'decisions' : 'skipped']++;
        if (!request) continue;
        const difference = differenceFor(current, proposed, logged.person, request, await recordedFor(logged, request));
        if (!difference) continue;
        totals[isOpen(difference.before, difference.after) ? 'cannot_tell' : 'changed']++;
        const key = JSON.stringify(difference);
        const group = groups.get(key) ?? { ...difference, count: 0, people: new Set(), example: '' };
        group.people.add(logged.person);
        groups.set(key, Object.assign(group, { count: group.count + 1, example: logged.request_id }));
      }
    }
    const changes = [...groups.values()].map((group) => ({ ...group, people: [...group.people].sort() }));
    return { ...totals, changes: changes.sort((a, b) => b.count - a.count) };
  });
}

/** Versions follow one another in the log, so only one is kept compiled. */
function recordReader(session: Session): (logged: Logged, request: RunRequest) => Promise<Recorded | undefined> {
  let kept: { version: number; compiled: ReturnType<typeof compileRulebook> } | undefined;
  return async ({ facts, version, person }, request) => {
    if (!facts) return undefined;
    if (kept?.version !== version) kept = { version, compiled: compileRulebook(await storedFiles(session, version)) };
    const then = 'rulebook' in kept.compiled ? authorize(kept.compiled.rulebook, person, request) : undefined;
    return then?.verdict === 'authorized' ? { facts, gatheredFor: then.authorized } : undefined;
  };
}

function differenceFor(
  current: Rulebook,
  proposed: Rulebook,
  person: string,
  request: RunRequest,
  recorded: Recorded | undefined,
): Difference | undefined {
  const [was, is] = [authorize(current, person, request), authorize(proposed, person, request)];
  const [{ result: before, spec: old }, { result: after, spec }] = [judge(was, recorded), judge(is, recorded)];
  const planDiffers = Object.entries(PLAN_PARTS).flatMap(([part, name]) =>
    old && spec && !isDeepStrictEqual(Reflect.get(old, part), Reflect.get(spec, part)) ? name : [],
  );
  // The same rules give the same answer, whatever the facts were.
  const same = isOpen(before, after)
    ? isDeepStrictEqual(rulesOf(was), rulesOf(is))
    : planDiffers.length === 0 && isDeepStrictEqual(before, after);
  if (same) return undefined;

  const known = (section: 'playbooks' | 'environments', name = ''): string | null =>
    current[section].has(name) || proposed[section].has(name) ? name : null;
  return {
    playbook: known('playbooks', request.playbook),
    environment: known('environments', request.environment),
    before,
    after,
    plan_differs: planDiffers,
  };
}

function isOpen(...results: readonly Replayed[]): boolean {
  return results.some(({ verdict }) => verdict === 'cannot_tell');
}

function rulesOf(authorization: Authorization): unknown {
  if (authorization.verdict !== 'authorized') return undefined;
  const { rulebook, person, playbook, placement } = authorization.authorized;
  return [placementRules(rulebook, playbook, placement), personRules(person), rulebook.settings.awxRoles];
}
