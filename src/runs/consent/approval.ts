import { mergeChanges, type Change } from '../../domain/change.js';
import type { Notice } from '../../domain/chat/notice.js';
import type { Refusal } from '../../domain/request/refusal.js';
import type { Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { holdsRight } from '../../policy/access.js';
import { countPeople, isSamePerson, mayApprove, placementOf } from '../../policy/guards/approval.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Act } from '../context.js';
import { expireRun, isOverdue } from '../end.js';
import { moveRun, notifyRequester, recordRun, reviseRun, runEvent } from '../move.js';
import { releaseRun } from './confirm.js';

/** What an approver's act does, and what they are told. */
export interface ApprovalResult {
  readonly reply: Notice;
  readonly change?: Change;
}

export function approveRun(rulebook: Rulebook, target: Run, act: Act): ApprovalResult {
  return ifApproverMayAct(rulebook, target, act, (run) => {
    if (run.approvedBy.some((name) => isSamePerson(rulebook, name, act.by)))
      return { reply: { kind: 'remark', remark: 'already_approved' } };

    const approvedBy = [...run.approvedBy, act.by];
    const stillNeeded = run.approvalsNeeded - approvedBy.length;
    const { next, change } =
      stillNeeded > 0
        ? { next: reviseRun(run, { approvedBy }), change: undefined }
        : releaseRun({ ...run, approvedBy }, run.confirmedAt, act);
    const data = { plan_hash: run.planHash, approved_by: approvedBy, message_seq: act.messageSeq };
    const recorded = recordRun(next, { kind: 'approval', actor: act.by, data });
    // Until the run moves on, the other approvers' cards must keep their buttons.
    const refresh = stillNeeded > 0 ? [] : recorded.refresh;
    const reply = { kind: 'approved', run: summarizeRun(next), by: act.by, stillNeeded } as const;
    return { reply, change: mergeChanges({ ...recorded, refresh }, notifyRequester(run, reply), change) };
  });
}

/** One refusal ends the run. Its reason may follow, from the same approver. */
export function refuseRun(rulebook: Rulebook, target: Run, act: Act, reason?: string): ApprovalResult {
  const data = { plan_hash: target.planHash, message_seq: act.messageSeq };
  const event = { kind: 'approval_refused', actor: act.by, data, text: reason } as const;
  const tellRequester = (refused: Run): Change =>
    notifyRequester(refused, { kind: 'approval_refused', run: summarizeRun(refused), by: act.by, reason });
  const passedOn = { kind: 'remark', remark: 'reason_passed_on' } as const;
  if (target.state === 'denied' && target.refusedBy === act.by && reason !== undefined)
    return { reply: passedOn, change: mergeChanges({ events: [runEvent(target, event)] }, tellRequester(target)) };

  return ifApproverMayAct(rulebook, target, act, (run) => {
    const next = moveRun(run, { state: 'denied', refusedBy: act.by });
    const recorded = recordRun(next, { ...event, data: { ...data, verdict: 'denied', reasons: ['not_approved'] } });
    return {
      reply: reason === undefined ? { kind: 'reason_wanted', run: summarizeRun(next) } : passedOn,
      change: mergeChanges(recorded, tellRequester(next)),
    };
  });
}

/** An approver's card could not be delivered. The requester hears of it when too few are left. */
export function dropUnreachedApprover(rulebook: Rulebook, run: Run, approver: string): Change | undefined {
  if (run.state !== 'awaiting_approval' || !run.asked.includes(approver)) return undefined;
  const left = run.asked.filter((name) => name !== approver);
  const needed = run.approvalsNeeded;
  return mergeChanges(
    { runs: [reviseRun(run, { asked: left })] },
    countPeople(rulebook, left) < needed
      ? notifyRequester(run, { kind: 'approvers_unreached', run: summarizeRun(run), left, needed })
      : undefined,
  );
}

function ifApproverMayAct(
  rulebook: Rulebook,
  run: Run,
  act: Act,
  answer: (run: Run<'awaiting_approval'>) => ApprovalResult,
): ApprovalResult {
  if (isSamePerson(rulebook, act.by, run.person)) return { reply: { kind: 'remark', remark: 'own_request' } };
  if (!mayApprove(rulebook, act.by, run.plan, act.at))
    return { reply: { kind: 'refusal', refusals: [whyNotApprover(rulebook, run, act)] } };
  if (run.state !== 'awaiting_approval') return { reply: { kind: 'remark', remark: 'stale_button' } };
  if (isOverdue(run, act.at)) return { reply: { kind: 'remark', remark: 'stale_button' }, change: expireRun(run) };
  return answer(run);
}

function whyNotApprover(rulebook: Rulebook, { plan }: Run, { by, at }: Act): Refusal {
  const person = rulebook.people.get(by);
  if (!person || !holdsRight(person, 'approve', at)) return { code: 'right_missing', right: 'approve' };
  const placement = placementOf(rulebook, plan);
  return placement
    ? { code: 'not_an_approver', environment: plan.environment, roles: placement.guards.approvers }
    : { code: 'plan_changed' };
}
