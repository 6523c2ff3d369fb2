import { mergeChanges, type AddressedNotice, type Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import { codesOf } from '../../domain/request/refusal.js';
import type { Run } from '../../domain/run/run.js';
import { addressUnprompted, raiseAlert } from '../../policy/alerts.js';
import { mayApprove } from '../../policy/guards/approval.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { Act } from '../context.js';
import { expireRun, isOverdue } from '../end.js';
import { moveRun, notifyRequester, recordRun, runEvent } from '../move.js';

/** Records the requester's yes to the plan's hash. It launches nothing: the gate decides again. */
export function confirmRun(rulebook: Rulebook, run: Run, act: Act, how: 'button' | 'message'): Change {
  if (run.state !== 'awaiting_confirmation' || act.by !== run.person)
    throw new Error('only the requester confirms, and only an open card');
  if (isOverdue(run, act.at)) return expireRun(run);

  const confirmed = { ...run, confirmedAt: act.at };
  // A reminder's approvals are asked for when its time has come, with the fresh card.
  const { next, change } =
    run.approvalsNeeded > 0 && !run.later?.remind
      ? askingApprovers(rulebook, confirmed, act.at)
      : released(confirmed, act);
  const data = {
    plan_hash: run.planHash,
    how,
    confirmed_at: new Date(act.at).toISOString(),
    message_seq: act.messageSeq,
  };
  return mergeChanges(recordRun(next, { kind: 'yes', actor: act.by, data }), change, overriding(rulebook, next, act));
}

/** A run that has all the consent it needs goes to the gate, or waits for its time. */
export function released(run: Run, { at: now, sentAt = now }: Act): { next: Run; change?: Change } {
  const { later } = run;
  if (!later || (later.at <= now && !later.remind))
    return { next: moveRun(run, 'queued', { deadline: Math.max(sentAt, later?.at ?? 0) + LIMITS.startMs }) };
  const next = moveRun(run, 'scheduled', { deadline: Math.max(later.at, now) });
  return { next, change: notifyRequester(run, { kind: 'scheduled', run: summarizeRun(next), ...later }) };
}

function askingApprovers(rulebook: Rulebook, run: Run, now: number): { next: Run; change: Change } {
  const approvers = [...rulebook.peopleByTelegram].filter(([, { name }]) =>
    mayApprove(rulebook, name, run.person, now),
  );
  const asked = approvers.map(([, { name }]) => name);
  const until = now + LIMITS.approvalMs;
  const next = moveRun(run, 'awaiting_approval', { deadline: until, asked });
  const cards = approvers.map(([chat, { name }]) => approvalCard(rulebook, next, name, chat));
  const waiting = { run: summarizeRun(next), needed: run.approvalsNeeded };
  const notice =
    asked.length < run.approvalsNeeded
      ? ({ kind: 'approvers_unreached', ...waiting, left: asked } as const)
      : ({ kind: 'awaiting_approval', ...waiting, asked, until } as const);
  return { next, change: mergeChanges(notifyRequester(run, notice), { notices: cards }) };
}

export function approvalCard(rulebook: Rulebook, run: Run, approver: string, chat: number): AddressedNotice {
  return { ...addressUnprompted(rulebook, chat, { kind: 'approval_card', run }), runId: run.id, reader: approver };
}

function overriding(rulebook: Rulebook, run: Run, act: Act): Change | undefined {
  const reason = run.request.breakGlass;
  if (reason === undefined) return undefined;
  const passed = codesOf(run.passed);
  const event = runEvent(run, { kind: 'override', actor: act.by, data: { passed }, text: reason });
  return mergeChanges(
    { events: [event] },
    raiseAlert(rulebook, { kind: 'override', run: summarizeRun(run), reason, passed }, act.at),
  );
}
