import { AwxError } from '../../awx/awx.js';
import type { DecisionData } from '../../domain/audit/event.js';
import type { Change } from '../../domain/change.js';
import { PASSABLE, type Refusal } from '../../domain/request/refusal.js';
import type { Missing, RunRequest } from '../../domain/request/request.js';
import type { Run } from '../../domain/run/run.js';
import { authorize, type Authorized } from '../../policy/authorize.js';
import { decide } from '../../policy/decide.js';
import type { Person } from '../../rulebook/rulebook.js';
import type { VersionedRulebook } from '../../store/rulebooks.js';
import type { RunsContext } from '../context.js';
import { actorOf } from '../move.js';
import type { Freshness } from './awx-reader.js';
import { openRun, type CardOptions } from './card.js';
import { describeJudgement, describeRefusal, readStoredFacts, type Judgement } from './judgement.js';

/** `change` opens the run, logs the decision and shows the card. */
export interface ProposedCard {
  readonly kind: 'card';
  readonly run: Run<'awaiting_confirmation'>;
  readonly change: Change;
}

/** `change` only logs the decision: it is for the caller to tell whoever asked. */
export interface ProposedRefusal {
  readonly kind: 'refused';
  readonly refusals: readonly Refusal[];
  readonly decision: DecisionData;
  readonly change: Change;
}

export type Proposal =
  ProposedCard | ProposedRefusal | { readonly kind: 'incomplete'; readonly missing: readonly Missing[] };

/** Every way in comes here: a request becomes a card, or a refusal. Nothing is written until the caller commits. */
export async function proposeRun(
  context: RunsContext,
  current: VersionedRulebook,
  request: RunRequest,
  options: CardOptions,
): Promise<Proposal> {
  const { origin } = options;
  const refuse = (refusals: readonly Refusal[], data: DecisionData): Proposal =>
    refuseRequest(origin.requestId, actorOf(origin), refusals, data);
  const authorization = authorize(current.rulebook, origin.person, request);
  if (authorization.verdict === 'incomplete') return { kind: 'incomplete', missing: authorization.missing };
  if (authorization.verdict === 'denied')
    return refuse(authorization.refusals, describeRefusal(current, request, authorization.refusals));

  try {
    const judgement = await judgeForCard(context, current.version, authorization.authorized, 'recent');
    const { decision } = judgement;
    if (decision.verdict === 'denied') return refuse(decision.refusals, describeJudgement(judgement));
    return { kind: 'card', ...openRun(options, judgement, decision) };
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    context.log.warn({ err: error, request_id: origin.requestId }, 'AWX could not be read');
    const refusals = [{ code: 'awx_unavailable', why: error.why } as const];
    return refuse(refusals, { ...describeRefusal(current, request, refusals), verdict: 'error' });
  }
}

export function refuseRequest(
  requestId: string,
  actor: string,
  refusals: readonly Refusal[],
  data: DecisionData,
): ProposedRefusal {
  const decision = { ...data, stage: 'card' } as const;
  return {
    kind: 'refused',
    refusals,
    decision,
    change: { events: [{ kind: 'decision', requestId, actor, data: decision }] },
  };
}

/** Whether to mention /breakglass beside these refusals. */
export function breakGlassWouldPass(person: Person, refusals: readonly Refusal[]): boolean {
  return person.rights.has('break-glass') && refusals.every(({ code }) => PASSABLE.includes(code));
}

async function judgeForCard(
  context: RunsContext,
  rulebookVersion: number,
  authorized: Authorized,
  freshness: Freshness,
): Promise<Judgement> {
  const { facts: awxFacts, fresh } = await context.awxReader.facts(authorized, freshness);
  const now = context.now();
  const facts = { ...awxFacts, ...(await readStoredFacts(context.store.db, authorized, awxFacts, now)), now };
  const decision = decide(authorized, facts);
  // Somebody may have just mended AWX, so a refusal never rests on old facts.
  if (decision.verdict === 'denied' && !fresh) return judgeForCard(context, rulebookVersion, authorized, 'fresh');
  return { rulebookVersion, authorized, facts, decision };
}
