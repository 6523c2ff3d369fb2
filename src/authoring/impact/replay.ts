import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { requestOf } from '../../domain/request/intent.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { PlanSpec } from '../../domain/run/plan.js';
import { authorize, type Authorization } from '../../policy/authorize.js';
import type { Facts } from '../../policy/facts.js';
import { compileRulebook } from '../../rulebook/compile/compile.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Database, Session } from '../../store/database.js';
import { readStoredFiles } from '../../store/rulebooks.js';
import { decideAgain, type LoggedFacts, type ReplayedVerdict } from './decide-again.js';
import { personRules, placementRules } from './rules.js';

export interface DecisionChange {
  /** Null for a name that neither rulebook has, which is a person's own text. */
  readonly playbook: string | null;
  readonly environment: string | null;
  readonly before: ReplayedVerdict;
  readonly after: ReplayedVerdict;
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

const loggedDecision = z.object({
  request_id: z.string(),
  person: z.string(),
  intent: z.unknown(),
  facts: z.custom<(Facts & { promoted?: boolean }) | null>(),
  version: z.number().nullable(),
});
type LoggedDecision = z.output<typeof loggedDecision>;

type VerdictChange = Pick<DecisionChange, 'playbook' | 'environment' | 'before' | 'after' | 'plan_differs'>;

const PLAN_PARTS = {
  hosts: 'hosts',
  vars: 'vars',
  fixedVars: 'fixed_vars',
  launch: 'launch',
  pin: 'commit',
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

/** Judges each logged request under both rulebooks. */
export function replay(db: Database, current: Rulebook, proposed: Rulebook, since: number): Promise<Replay> {
  return db.transaction(async (session) => {
    const readFacts = createFactsReader(session);
    const groups = new Map<string, VerdictChange & { count: number; people: Set<string>; example: string }>();
    const totals = { decisions: 0, changed: 0, cannot_tell: 0, skipped: 0 };

    for await (const logged of fetchDecisions(session, since)) {
      const request = requestOf(logged.intent);
      if (!request) {
        totals.skipped++;
        continue;
      }
      totals.decisions++;
      const change = compareDecisions(current, proposed, logged.person, request, await readFacts(logged, request));
      if (!change) continue;
      if (isUndecidable(change.before, change.after)) totals.cannot_tell++;
      else totals.changed++;

      const key = JSON.stringify(change);
      const group = groups.get(key) ?? { ...change, count: 0, people: new Set(), example: '' };
      group.count++;
      group.people.add(logged.person);
      group.example = logged.request_id;
      groups.set(key, group);
    }
    const changes = [...groups.values()].map((group) => ({ ...group, people: [...group.people].sort() }));
    return { ...totals, changes: changes.sort((a, b) => b.count - a.count) };
  });
}

/** A page at a time, since the log may not fit in memory. The cursor needs a transaction. */
async function* fetchDecisions(transaction: Session, since: number): AsyncGenerator<LoggedDecision> {
  await transaction.query(`declare logged no scroll cursor for ${DECISIONS}`, [new Date(since).toISOString()]);
  for (;;) {
    const page = await transaction.query('fetch 500 from logged');
    if (page.length === 0) return;
    yield* loggedDecision.array().parse(page);
  }
}

/** Versions follow one another in the log, so only one is kept compiled. */
function createFactsReader(
  session: Session,
): (logged: LoggedDecision, request: RunRequest) => Promise<LoggedFacts | undefined> {
  let kept: { version: number; compiled: ReturnType<typeof compileRulebook> } | undefined;
  return async ({ facts, version, person }, request) => {
    if (!facts || version === null) return undefined;
    if (kept?.version !== version)
      kept = { version, compiled: compileRulebook(await readStoredFiles(session, version)) };
    const then = 'rulebook' in kept.compiled ? authorize(kept.compiled.rulebook, person, request) : undefined;
    return then?.verdict === 'authorized' ? { facts: withPromotion(facts), gatheredFor: then.authorized } : undefined;
  };
}

/** Release 0.1.0 logged only a yes or a no, which stands for as long as the window is the same. */
function withPromotion({ promoted, ...facts }: Facts & { promoted?: boolean }): Facts {
  return promoted ? { ...facts, promotion: { passedAt: Infinity, commits: [] } } : facts;
}

function compareDecisions(
  current: Rulebook,
  proposed: Rulebook,
  person: string,
  request: RunRequest,
  recorded: LoggedFacts | undefined,
): VerdictChange | undefined {
  const was = authorize(current, person, request);
  const is = authorize(proposed, person, request);
  const { spec: old, ...before } = decideAgain(was, recorded);
  const { spec, ...after } = decideAgain(is, recorded);
  const planDiffers = Object.entries(PLAN_PARTS).flatMap(([part, name]) =>
    old && spec && !isDeepStrictEqual(Reflect.get(old, part), Reflect.get(spec, part)) ? name : [],
  );
  // The same rules give the same answer, whatever the facts were.
  const same = isUndecidable(before, after)
    ? isDeepStrictEqual(rulesOf(was), rulesOf(is))
    : planDiffers.length === 0 && isDeepStrictEqual(before, after);
  if (same) return undefined;

  const known = (section: 'playbooks' | 'environments', name = ''): string | null =>
    current[section].has(name) || proposed[section].has(name) ? name : null;
  const [playbook, environment] = [known('playbooks', request.playbook), known('environments', request.environment)];
  return { playbook, environment, before, after, plan_differs: planDiffers };
}

function isUndecidable(...results: readonly ReplayedVerdict[]): boolean {
  return results.some(({ verdict }) => verdict === 'cannot_tell');
}

function rulesOf(authorization: Authorization): unknown {
  if (authorization.verdict !== 'authorized') return undefined;
  const { rulebook, person, playbook, placement } = authorization.authorized;
  return [placementRules(rulebook, playbook, placement), personRules(person), rulebook.settings.awxRoles];
}
