import { mergeChanges, type Change } from '../../domain/change.js';
import { summarizeRun, type Notice } from '../../domain/chat/notice.js';
import type { Run } from '../../domain/run/run.js';
import { mayApprove } from '../../policy/guards/approval.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Act } from '../context.js';
import { expireRun, isOverdue } from '../end.js';
import { moveRun, notifyRequester, recordRun, reviseRun, runEvent } from '../move.js';
import { released } from './confirm.js';

/** What an approver's act does, and what they are told. */
export interface ApprovalResult {
  readonly reply: Notice;
  readonly change?: Change;
}

export function approveRun(rulebook: Rulebook, run: Run, act: Act): ApprovalResult {
  const obstacle = obstacleTo(rulebook, run, act);
  if (obstacle) return obstacle;
  if (run.approvedBy.includes(act.by)) return { reply: { kind: 'remark', remark: 'already_approved' } };

  const approvedBy = [...run.approvedBy, act.by];
  const stillNeeded = run.approvalsNeeded - approvedBy.length;
  const { next, change } =
    stillNeeded > 0
      ? { next: reviseRun(run, { approvedBy }), change: undefined }
      : released({ ...run, approvedBy }, act);
  const event = {
    kind: 'approval',
    actor: act.by,
    data: { plan_hash: run.planHash, approved_by: approvedBy, message_seq: act.messageSeq },
  } as const;
  const reply = { kind: 'approved', run: summarizeRun(next), by: act.by, stillNeeded } as const;
  // Until the run moves on, the other approvers' cards must keep their buttons.
  const written = stillNeeded > 0 ? { runs: [next], events: [runEvent(next, event)] } : recordRun(next, event);
  return { reply, change: mergeChanges(written, notifyRequester(run, reply), change) };
}

/** One refusal ends the run. Its reason may follow, from the same approver. */
export function refuseRun(rulebook: Rulebook, run: Run, act: Act, reason?: string): ApprovalResult {
  const event = {
    kind: 'approval_refused',
    actor: act.by,
    data: { plan_hash: run.planHash, message_seq: act.messageSeq },
    text: reason,
  } as const;
  const notice = (refused: Run): Notice => ({
    kind: 'approval_refused',
    run: summarizeRun(refused),
    by: act.by,
    reason,
  });
  const passedOn = { kind: 'remark', remark: 'reason_passed_on' } as const;
  if (run.refusedBy === act.by && reason !== undefined) {
    return {
      reply: passedOn,
      change: mergeChanges({ events: [runEvent(run, event)] }, notifyRequester(run, notice(run))),
    };
  }

  const obstacle = obstacleTo(rulebook, run, act);
  if (obstacle) return obstacle;
  const next = moveRun(run, 'denied', { refusedBy: act.by });
  const written = recordRun(next, { ...event, data: { ...event.data, verdict: 'denied', reasons: ['not_approved'] } });
  return {
    reply: reason === undefined ? { kind: 'reason_wanted', run: summarizeRun(next) } : passedOn,
    change: mergeChanges(written, notifyRequester(run, notice(next))),
  };
}

/** An approver's card could not be delivered. The requester hears of it when too few are left. */
export function dropUnreachedApprover(run: Run, approver: string): Change | undefined {
  if (run.state !== 'awaiting_approval' || !run.asked.includes(approver)) return undefined;
  const next = reviseRun(run, { asked: run.asked.filter((name) => name !== approver) });
  const notice = {
    kind: 'approvers_unreached',
    run: summarizeRun(next),
    left: next.asked,
    needed: run.approvalsNeeded,
  } as const;
  return mergeChanges(
    { runs: [next] },
    next.asked.length < run.approvalsNeeded ? notifyRequester(run, notice) : undefined,
  );
}

function obstacleTo(rulebook: Rulebook, run: Run, act: Act): ApprovalResult | undefined {
  if (act.by === run.person) return { reply: { kind: 'remark', remark: 'own_request' } };
  if (!mayApprove(rulebook, act.by, run.person, act.at))
    return { reply: { kind: 'refusal', refusals: [{ code: 'right_missing', right: 'approve' }] } };
  if (run.state !== 'awaiting_approval') return { reply: { kind: 'remark', remark: 'stale_button' } };
  if (isOverdue(run, act.at)) return { reply: { kind: 'remark', remark: 'stale_button' }, change: expireRun(run) };
  return undefined;
}
