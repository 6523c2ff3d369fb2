import { AwxError } from '../../awx/awx.js';
import type { AuditEvent } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { PASSABLE, type Refusal } from '../../domain/request/refusal.js';
import type { Missing, RunRequest } from '../../domain/request/request.js';
import type { Origin, Run } from '../../domain/run/run.js';
import { authorize, type Authorized } from '../../policy/authorize.js';
import { decide } from '../../policy/decide.js';
import type { Person } from '../../rulebook/rulebook.js';
import { readStoredFacts } from '../../store/facts.js';
import type { VersionedRulebook } from '../../store/rulebooks.js';
import type { RunsContext } from '../context.js';
import { actorOf } from '../move.js';
import { factsWanted } from '../stored-facts.js';
import type { Freshness } from './awx-reader.js';
import { openRun, type CardOptions } from './card.js';
import { judgedData, refusedData, type Judgement } from './judgement.js';

/** Its `change` logs the decision and, for a card, opens the run. The caller commits it, and says what else there is to say. */
export type Proposal =
  | { readonly kind: 'card'; readonly run: Run; readonly change: Change }
  | { readonly kind: 'refused'; readonly refusals: readonly Refusal[]; readonly change: Change }
  | { readonly kind: 'incomplete'; readonly missing: readonly Missing[] };

/** Every way in comes here: a request becomes a card, or a refusal. Nothing is written. */
export async function propose(
  context: RunsContext,
  current: VersionedRulebook,
  request: RunRequest,
  options: CardOptions,
): Promise<Proposal> {
  const { origin } = options;
  const authorization = authorize(current.rulebook, origin.person, request);
  if (authorization.verdict === 'incomplete') return { kind: 'incomplete', missing: authorization.missing };
  if (authorization.verdict === 'denied')
    return refused(origin, authorization.refusals, refusedData(current, request, authorization.refusals));

  try {
    const judgement = await judge(context, current.version, authorization.authorized, 'recent');
    const { decision } = judgement;
    if (decision.verdict === 'denied') return refused(origin, decision.refusals, judgedData(judgement));
    return { kind: 'card', ...openRun(options, judgement, decision) };
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    context.log.warn({ err: error, request_id: origin.requestId }, 'AWX could not be read');
    const refusals = [{ code: 'awx_unavailable', why: error.why } as const];
    return refused(origin, refusals, { ...refusedData(current, request, refusals), verdict: 'error' });
  }
}

/** Whether to mention /breakglass beside these refusals. */
export function breakGlassWouldPass(person: Person | undefined, refusals: readonly Refusal[]): boolean {
  return person?.rights.has('break-glass') === true && refusals.every(({ code }) => PASSABLE.includes(code));
}

async function judge(
  context: RunsContext,
  version: number,
  authorized: Authorized,
  freshness: Freshness,
): Promise<Judgement> {
  const { facts: awxFacts, fresh } = await context.awxReader.facts(authorized, freshness);
  const now = context.now();
  const { rulebookVersion, templateBusy, ...stored } = await readStoredFacts(
    context.store.db,
    factsWanted(authorized, awxFacts, now),
  );
  const facts = { ...awxFacts, ...stored, now };
  const decision = decide(authorized, facts);
  // Somebody may have just mended AWX, so a refusal never rests on old facts.
  return decision.verdict === 'denied' && !fresh
    ? judge(context, version, authorized, 'fresh')
    : { version, authorized, facts, decision };
}

function refused(origin: Origin, refusals: readonly Refusal[], data: AuditEvent['data']): Proposal {
  const event = {
    kind: 'decision',
    requestId: origin.requestId,
    actor: actorOf(origin),
    data: { ...data, stage: 'card' },
  } as const;
  return { kind: 'refused', refusals, change: mergeChanges({ events: [event] }) };
}
