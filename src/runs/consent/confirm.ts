import { mergeChanges, type AddressedNotice, type Change } from '../../domain/change.js';
import type { Notice } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import { codesOf } from '../../domain/request/refusal.js';
import type { Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { addressUnprompted, raiseAlert } from '../../policy/alerts.js';
import { authorize } from '../../policy/authorize.js';
import { countPeople, mayApprove, placementOf } from '../../policy/guards/approval.js';
import type { Person, Rulebook } from '../../rulebook/rulebook.js';
import type { Act } from '../context.js';
import { denyRun, expireRun, isOverdue } from '../end.js';
import { moveRun, notifyRequester, recordRun, runEvent } from '../move.js';

/** A run's next revision, and what else its move brings about. */
interface Move {
  readonly next: Run;
  readonly change?: Change;
}

/** Records the requester's yes to the plan's hash. It launches nothing: the gate decides again. */
export function confirmRun(
  rulebook: Rulebook,
  run: Run<'awaiting_confirmation'>,
  act: Act,
  how: 'button' | 'message',
): Change {
  if (act.by !== run.person) throw new Error('only the requester confirms');
  if (isOverdue(run, act.at)) return expireRun(run);

  // A reminder's approvals are asked for when its time has come, with the fresh card.
  const needsApproval = run.approvalsNeeded > 0 && !run.later?.remind;
  const hopeless = needsApproval ? denyUnlessApprovable(rulebook, run, act) : undefined;
  if (hopeless) return hopeless;
  const { next, change } = needsApproval ? askApprovers(rulebook, run, act.at) : releaseRun(run, act.at, act);
  const data = {
    plan_hash: run.planHash,
    how,
    confirmed_at: new Date(act.at).toISOString(),
    message_seq: act.messageSeq,
  };
  return mergeChanges(
    recordRun(next, { kind: 'yes', actor: act.by, data }),
    change,
    reportBreakGlass(rulebook, next, act),
  );
}

/** A run that has all the consent it needs goes to the gate, or waits for its time. */
export function releaseRun(
  run: Run<'awaiting_confirmation' | 'awaiting_approval'>,
  confirmedAt: number,
  { at: now, sentAt = now }: Act,
): Move {
  const { later } = run;
  if (!later || (later.at <= now && !later.remind)) {
    const deadline = Math.max(sentAt, later?.at ?? 0) + LIMITS.startMs;
    return { next: moveRun(run, { state: 'queued', confirmedAt, deadline, toldOfOutage: false }) };
  }
  const next = moveRun(run, { state: 'scheduled', confirmedAt, deadline: Math.max(later.at, now) });
  return { next, change: notifyRequester(run, { kind: 'scheduled', run: summarizeRun(next), ...later }) };
}

function findApprovers(rulebook: Rulebook, { plan }: Run, now: number): [chat: number, person: Person][] {
  return [...rulebook.peopleByTelegram].filter(([, { name }]) => mayApprove(rulebook, name, plan, now));
}

/** Nobody is asked for approvals that could never be enough. */
function denyUnlessApprovable(rulebook: Rulebook, run: Run<'awaiting_confirmation'>, act: Act): Change | undefined {
  const approvers = findApprovers(rulebook, run, act.at).map(([, { name }]) => name);
  const needed = run.approvalsNeeded;
  if (countPeople(rulebook, approvers) >= needed) return undefined;
  // Its playbook or environment may have gone from the rulebook since the card.
  const authorization = authorize(rulebook, run.person, run.request);
  if (authorization.verdict === 'denied') return denyRun(run, authorization.refusals, act.by, { stage: 'card' });
  const roles = placementOf(rulebook, run.plan)?.guards.approvers ?? [];
  const breakGlass = rulebook.people.get(run.person)?.rights.has('break-glass');
  return denyRun(run, [{ code: 'too_few_approvers', needed, approvers, roles }], act.by, { stage: 'card' }, breakGlass);
}

function askApprovers(rulebook: Rulebook, run: Run<'awaiting_confirmation'>, now: number): Move {
  const approvers = findApprovers(rulebook, run, now);
  const asked = approvers.map(([, { name }]) => name);
  const deadline = now + LIMITS.approvalMs;
  const next = moveRun(run, { state: 'awaiting_approval', confirmedAt: now, deadline, asked });
  const cards = approvers.map(([chat, { name }]) => approvalCard(rulebook, next, name, chat));
  const notice: Notice = {
    kind: 'awaiting_approval',
    run: summarizeRun(next),
    needed: run.approvalsNeeded,
    asked,
    until: deadline,
  };
  return { next, change: mergeChanges(notifyRequester(run, notice), { notices: cards }) };
}

export function approvalCard(
  rulebook: Rulebook,
  run: Run<'awaiting_approval'>,
  approver: string,
  chat: number,
): AddressedNotice {
  return { ...addressUnprompted(rulebook, chat, { kind: 'approval_card', run }), runId: run.id, reader: approver };
}

function reportBreakGlass(rulebook: Rulebook, run: Run, act: Act): Change | undefined {
  const reason = run.request.breakGlass;
  if (reason === undefined) return undefined;
  const passed = codesOf(run.passed);
  return mergeChanges(
    { events: [runEvent(run, { kind: 'override', actor: act.by, data: { passed }, text: reason })] },
    raiseAlert(rulebook, { kind: 'override', run: summarizeRun(run), reason, passed }, act.at),
  );
}
