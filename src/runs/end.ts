// The ways in which a run is ended early.
import { SYSTEM, type DecisionData, type EventData } from '../domain/audit/event.js';
import { refusalsToText } from '../domain/audit/refusals.js';
import { mergeChanges, type Change } from '../domain/change.js';
import { codesOf, type Refusal } from '../domain/request/refusal.js';
import { isIn, WAITING, type CancelCause, type RunInAwx, type WaitingRun } from '../domain/run/run.js';
import { summarizeRun } from '../domain/run/summary.js';
import type { Act } from './context.js';
import { moveRun, notifyRequester, recordRun, reviseRun, runEvent } from './move.js';

export function isOverdue({ deadline }: { deadline: number }, now: number): boolean {
  return now >= deadline;
}

export function expireRun(run: WaitingRun): Change {
  const next = moveRun(run, { state: 'expired' });
  return mergeChanges(
    recordRun(next, { kind: 'expired', actor: SYSTEM, data: { waiting_in: run.state } }),
    notifyRequester(run, { kind: 'expired', run: summarizeRun(next), waitingIn: run.state }),
  );
}

/** `superseded`: by the requester's next message, which gets its own answer. */
export function withdrawRun(run: WaitingRun, act: Act, why: EventData<'withdrawn'>['why']): Change {
  const next = moveRun(run, { state: 'withdrawn' });
  return mergeChanges(
    recordRun(next, { kind: 'withdrawn', actor: act.by, data: { why, message_seq: act.messageSeq } }),
    why === 'superseded' ? undefined : notifyRequester(run, { kind: 'withdrawn', run: summarizeRun(next), by: act.by }),
  );
}

/** The policy now refuses a run that was waiting. `breakGlass`: /breakglass would pass all of the refusals. */
export function denyRun(
  run: WaitingRun,
  refusals: readonly Refusal[],
  actor: string,
  data: DecisionData,
  breakGlass = false,
): Change {
  const next = moveRun(run, { state: 'denied' });
  return mergeChanges(
    recordRun(next, {
      kind: 'decision',
      actor,
      data: { ...data, verdict: 'denied', reasons: codesOf(refusals) },
      text: refusalsToText(refusals),
    }),
    notifyRequester(run, { kind: 'refusal', refusals, run: summarizeRun(next), breakGlass }),
  );
}

/** Withdraws a waiting run, or has its job cancelled. Whether this person may is the caller's to check. */
export function cancelRun(run: WaitingRun | RunInAwx, act: Act): Change {
  if (isIn(run, WAITING)) return withdrawRun(run, act, 'canceled');
  return mergeChanges(
    run.cancel ? undefined : requestJobCancel(run, { why: 'asked', by: act.by }, act.messageSeq),
    notifyRequester(run, { kind: 'cancel_asked', run: summarizeRun(run) }),
  );
}

/** The wish is logged first. The runs loop then asks AWX, as soon as there is a job to cancel. */
export function requestJobCancel(run: RunInAwx, cancel: CancelCause, messageSeq?: number): Change {
  const next = reviseRun(run, { cancel });
  const actor = cancel.why === 'asked' ? cancel.by : SYSTEM;
  return {
    runs: [next],
    events: [runEvent(next, { kind: 'cancel', actor, data: { why: cancel.why, message_seq: messageSeq } })],
  };
}
