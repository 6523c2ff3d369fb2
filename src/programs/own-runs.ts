import { z } from 'zod';
import type { ReasonCode } from '../domain/request/refusal.js';
import type { Run } from '../domain/run/run.js';
import type { RunsContext } from '../runs/context.js';
import { canBeCancelled, cancelRun } from '../runs/end.js';
import { loggedOutcome, reasonsOfOwnRequest } from '../store/program-requests.js';
import { findRunOfRequest } from '../store/runs.js';
import { retryOnConflict } from '../store/store.js';
import { maskedJson } from './arguments.js';
import { logCall, type Caller } from './caller.js';

const hosts = z.array(z.string());

/** What a program may know of how a job ended. It holds none of the job's own text, which could steer a model. */
export const outcomeSchema = z.object({
  status: z.string(),
  counts: z
    .object({ ok: z.number(), changed: z.number(), failed: z.number(), unreachable: z.number() })
    .optional()
    .describe('Hosts, each counted once'),
  failed_hosts: hosts,
  missed_hosts: hosts.describe('On the card, but the job did not reach them'),
  extra_hosts: hosts.describe('Reached by the job, but not on the card'),
  incomplete: z.boolean().describe("AWX's results are not all in"),
});

export interface RequestStatus {
  readonly requestId: string;
  readonly reasons: readonly ReasonCode[];
  /** Absent for a request that was refused before any card. */
  readonly run?: Run;
  readonly outcome?: z.infer<typeof outcomeSchema>;
}

/** Undefined alike for a request that does not exist and for one that is not this program's, for this person. */
export async function readRequestStatus(
  { store: { db } }: RunsContext,
  { token }: Caller,
  requestId: string,
): Promise<RequestStatus | undefined> {
  // The run is read first, so that what the log adds is never older than its state.
  const run = await findRunOfRequest(db, requestId);
  const reasons = await reasonsOfOwnRequest(db, requestId, token);
  if (!reasons) return undefined;
  const logged = run?.job && run.state !== 'running' ? await loggedOutcome(db, requestId) : undefined;
  return { requestId, reasons, run, outcome: logged && outcomeSchema.parse(logged) };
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
    const run = status?.run;
    if (!run || run.cancel || !canBeCancelled(run)) return status;
    await context.store.commit(cancelRun(run, act));
    return readRequestStatus(context, caller, requestId);
  });
}
