import { AwxError } from '../../awx/awx.js';
import type { DecisionData } from '../../domain/audit/event.js';
import { refusalsToText } from '../../domain/audit/refusals.js';
import type { Change } from '../../domain/change.js';
import type { Notice } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import { PASSABLE, type Refusal } from '../../domain/request/refusal.js';
import type { Evidence, Missing, RunRequest } from '../../domain/request/request.js';
import { presetsText } from '../../domain/run/preset.js';
import type { Origin, Run } from '../../domain/run/run.js';
import { findLikelySkips } from '../../history/skipped-plays.js';
import { newId } from '../../lib/digest.js';
import { authorize, type Authorized } from '../../policy/authorize.js';
import type { Decision } from '../../policy/decide.js';
import type { Person } from '../../rulebook/rulebook.js';
import type { RulebookInForce } from '../../store/rulebooks.js';
import type { RunsContext } from '../context.js';
import { actorOf, runEvent } from '../move.js';
import type { Freshness } from './awx-reader.js';
import { judgeContests, prepareContests } from './contested.js';
import { describeJudgement, describeRefusal, judge, readStoredFacts, type Judgement } from './judgement.js';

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
  current: RulebookInForce,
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
    const judgement = await judgeForCard(context, current, authorization.authorized, 'recent');
    const { decision } = judgement;
    if (decision.verdict === 'denied') return refuse(decision.refusals, describeJudgement(judgement));
    const { playbook, placement } = authorization.authorized;
    const likelySkips = await findLikelySkips(context.store.db, playbook, placement.environment.name);
    return { kind: 'card', ...openRun({ ...options, likelySkips }, judgement, decision) };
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
    change: { events: [{ kind: 'decision', requestId, actor, data: decision, text: refusalsToText(refusals) }] },
  };
}

/** Whether to mention /breakglass beside these refusals. */
export function breakGlassWouldPass(person: Person, refusals: readonly Refusal[]): boolean {
  return person.rights.has('break-glass') && refusals.every(({ code }) => PASSABLE.includes(code));
}

async function judgeForCard(
  context: RunsContext,
  current: RulebookInForce,
  authorized: Authorized,
  freshness: Freshness,
): Promise<Judgement> {
  const { facts: awxFacts, fresh } = await context.awxReader.facts(authorized, freshness);
  const contests = await prepareContests(context.awxReader, current, authorized, freshness);
  const now = context.now();
  const facts = { ...awxFacts, ...(await readStoredFacts(context.store.db, authorized, awxFacts, now)), now };
  const newest = judge({ rulebookVersion: current.version, authorized, facts }, context.mask);
  const judgement = await judgeContests(context.store.db, contests, newest, context.mask);
  // Somebody may have just mended AWX, so a refusal never rests on old facts.
  if (judgement.decision.verdict === 'denied' && !fresh) return judgeForCard(context, current, authorized, 'fresh');
  return judgement;
}

type Occasion = (Notice & { kind: 'card' })['occasion'];

export interface CardOptions {
  readonly origin: Origin;
  readonly evidence: Evidence;
  readonly buttonOnly?: boolean;
  readonly occasion?: Occasion;
  /** The run of the same request that this one replaces. */
  readonly replaces?: Run;
}

/** Opens a run for an allowed plan: its row, its decision in the log, and its card. */
export function openRun(
  options: CardOptions & Pick<Run, 'likelySkips'>,
  judgement: Judgement,
  decision: Decision & { verdict: 'allowed' },
): { run: Run<'awaiting_confirmation'>; change: Change } {
  const { requestId, person, program, place, language } = options.origin;
  const { playbook, request, defaulted } = judgement.authorized;
  const { now } = judgement.facts;
  const { plan, approvalsNeeded, passed } = decision;
  const run: Run<'awaiting_confirmation'> = {
    id: newId(),
    revision: 1,
    state: 'awaiting_confirmation',
    createdAt: Math.max(now, (options.replaces?.createdAt ?? 0) + 1),
    deadline: now + LIMITS.confirmationMs,
    requestId,
    person,
    program,
    place,
    language,
    request,
    plan: plan.spec,
    planHash: plan.hash,
    salt: judgement.salt,
    presets: judgement.presets,
    description: playbook.description,
    showOutput: playbook.showOutput,
    skipsPlays: playbook.skipsPlays,
    likelySkips: options.likelySkips,
    defaulted,
    evidence: options.evidence,
    buttonOnly: program !== undefined || options.buttonOnly === true,
    approvalsNeeded,
    passed,
    // In production nothing starts by itself.
    later: request.later && { at: request.later.at, remind: request.later.remind || plan.spec.production },
    approvedBy: [],
  };
  const data: DecisionData = { ...describeJudgement(judgement), stage: 'card', confirmed_at: null, approved_by: [] };
  const event = runEvent(run, { kind: 'decision', actor: actorOf(run), data, text: presetsText(run.presets) });
  return { run, change: { runs: [run], events: [event], ...showCard(run, options.occasion) } };
}

/** A card is always a new message. */
export function showCard(run: Run<'awaiting_confirmation'>, occasion?: Occasion): Change {
  const { id, person, place, language } = run;
  return { notices: [{ place, language, notice: { kind: 'card', run, occasion }, runId: id, reader: person }] };
}
