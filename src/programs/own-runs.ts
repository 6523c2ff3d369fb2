import type { EventData } from '../domain/audit/event.js';
import type { ReasonCode } from '../domain/request/refusal.js';
import { cancelOf, isIn, jobOf, UNFINISHED, type Run } from '../domain/run/run.js';
import type { RunsContext } from '../runs/context.js';
import { cancelRun } from '../runs/end.js';
import { findAccountStart } from '../store/accounts.js';
import { retryOnConflict } from '../store/errors.js';
import { findLoggedOutcome, findReasonsOfOwnRequest } from '../store/events.js';
import { findRunOfRequest } from '../store/runs.js';
import { maskedJson } from './arguments.js';
import { logCall, type Caller } from './caller.js';

export interface RequestStatus {
  readonly requestId: string;
  readonly reasons: readonly ReasonCode[];
  /** Absent for a request that was refused before any card. */
  readonly run?: Run;
  readonly outcome?: EventData<'outcome'>;
}

/** Undefined alike for a request that does not exist and for one that is not this program's, for this person. */
export async function readRequestStatus(
  { store: { db } }: RunsContext,
  { token }: Caller,
  requestId: string,
): Promise<RequestStatus | undefined> {
  // The run is read first, so that what the log adds is never older than its state.
  const run = await findRunOfRequest(db, requestId);
  const reasons = await findReasonsOfOwnRequest(db, requestId, token, await findAccountStart(db, token.person));
  if (!reasons) return undefined;
  const outcome = run && jobOf(run) && run.state !== 'running' ? await findLoggedOutcome(db, requestId) : undefined;
  return { requestId, reasons, run, outcome };
}

/** Withdraws the request, or has its job cancelled. One that has already ended stays as it is. */
export async function cancelOwnRun(
  context: RunsContext,
  caller: Caller,
  requestId: string,
): Promise<RequestStatus | undefined> {
  const text = `cancel_run ${maskedJson({ request_id: requestId }, context.mask)}`;
  const act = await logCall(context, caller, 'cancel_run', text);
  return retryOnConflict(async () => {
    const status = await readRequestStatus(context, caller, requestId);
    if (!status) {
      const data = { command: 'cancel_run', reasons: ['no_such_run'], message_seq: act.messageSeq };
      await context.store.commit({ events: [{ kind: 'command_refused', actor: act.by, data }] });
    }
    const run = status?.run;
    if (!run || !isIn(run, UNFINISHED) || cancelOf(run)) return status;
    await context.store.commit(cancelRun(run, act));
    return readRequestStatus(context, caller, requestId);
  });
}
