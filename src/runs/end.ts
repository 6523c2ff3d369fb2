import { SYSTEM, type AuditEvent } from '../domain/audit/event.js';
import { mergeChanges, type Change } from '../domain/change.js';
import { summarizeRun } from '../domain/chat/notice.js';
import { codesOf, type Refusal } from '../domain/request/refusal.js';
import { UNFINISHED, WAITING, type CancelCause, type Run } from '../domain/run/run.js';
import type { Act } from './context.js';
import { moveRun, notifyRequester, recordRun, reviseRun, runEvent } from './move.js';

export function isOverdue({ deadline }: Run, now: number): boolean {
  return deadline !== undefined && now >= deadline;
}

export function expireRun(run: Run): Change {
  const next = moveRun(run, 'expired');
  const notice = { kind: 'expired', run: summarizeRun(next), waitingIn: run.state } as const;
  return mergeChanges(
    recordRun(next, { kind: 'expired', actor: SYSTEM, data: { waiting_in: run.state } }),
    notifyRequester(run, notice),
  );
}

/** `superseded`: by the requester's next message, which gets its own answer. */
export function withdrawRun(run: Run, act: Act, why: 'declined' | 'superseded' | 'canceled'): Change {
  const next = moveRun(run, 'withdrawn');
  const written = recordRun(next, { kind: 'withdrawn', actor: act.by, data: { why, message_seq: act.messageSeq } });
  return why === 'superseded'
    ? written
    : mergeChanges(written, notifyRequester(run, { kind: 'withdrawn', run: summarizeRun(next), by: act.by }));
}

/** The policy now refuses a run that was waiting. */
export function denyRun(
  run: Run,
  refusals: readonly Refusal[],
  actor: string,
  data: AuditEvent['data'],
  breakGlass = false,
): Change {
  const next = moveRun(run, 'denied');
  const event = { kind: 'decision', actor, data: { ...data, verdict: 'denied', reasons: codesOf(refusals) } } as const;
  return mergeChanges(
    recordRun(next, event),
    notifyRequester(run, { kind: 'refusal', refusals, run: summarizeRun(next), breakGlass }),
  );
}

export function canBeCancelled(run: Run): boolean {
  return UNFINISHED.includes(run.state);
}

/** Withdraws a waiting run, or has its job cancelled. Whether this person may is the caller's to check. */
export function cancelRun(run: Run, act: Act): Change {
  if (WAITING.includes(run.state)) return withdrawRun(run, act, 'canceled');
  const change = run.cancel ? undefined : requestJobCancel(run, { why: 'asked', by: act.by }, act.messageSeq);
  return mergeChanges(change, notifyRequester(run, { kind: 'cancel_asked', run: summarizeRun(run) }));
}

/** The wish is logged first. The runs loop then asks AWX, as soon as there is a job to cancel. */
export function requestJobCancel(run: Run, cancel: CancelCause, messageSeq?: number): Change {
  const next = reviseRun(run, { cancel });
  const actor = cancel.why === 'asked' ? cancel.by : SYSTEM;
  return {
    runs: [next],
    events: [runEvent(next, { kind: 'cancel', actor, data: { why: cancel.why, message_seq: messageSeq } })],
  };
}
