import type { DecisionData } from '../../domain/audit/event.js';
import type { Change } from '../../domain/change.js';
import type { Notice } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import type { Evidence } from '../../domain/request/request.js';
import type { Origin, Run } from '../../domain/run/run.js';
import { newId } from '../../lib/digest.js';
import type { Decision } from '../../policy/decide.js';
import { actorOf, runEvent } from '../move.js';
import { describeJudgement, type Judgement } from './judgement.js';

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
  options: CardOptions,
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
    description: playbook.description,
    showOutput: playbook.showOutput,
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
  const event = runEvent(run, { kind: 'decision', actor: actorOf(run), data });
  return { run, change: { runs: [run], events: [event], ...showCard(run, options.occasion) } };
}

/** A card is always a new message. */
export function showCard(run: Run<'awaiting_confirmation'>, occasion?: Occasion): Change {
  const { id, person, place, language } = run;
  return { notices: [{ place, language, notice: { kind: 'card', run, occasion }, runId: id, reader: person }] };
}
