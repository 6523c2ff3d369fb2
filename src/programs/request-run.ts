import type { AuditEvent } from '../domain/audit/event.js';
import { mergeChanges } from '../domain/change.js';
import { intentOf } from '../domain/request/intent.js';
import type { Receipt } from '../domain/request/receipt.js';
import { codesOf, type ReasonCode } from '../domain/request/refusal.js';
import type { RunsContext } from '../runs/context.js';
import { isOverdue } from '../runs/end.js';
import { knownNames } from '../runs/propose/judgement.js';
import type { Session } from '../store/database.js';
import { countUnsentCards } from '../store/outbox.js';
import { findReceipt, saveReceipt } from '../store/receipts.js';
import { toJsonb } from '../store/schema/columns.js';
import type { ProgramToken } from '../store/tokens.js';
import { contentHash, type RunArguments } from './arguments.js';
import type { Caller } from './caller.js';
import { PROGRAM_LIMITS } from './limits.js';
import { proposeCall, refuseCall, type CallResult, type LoggedCall } from './propose-call.js';
import { hashSecret } from './secrets.js';
import { findOpenCards, withProgram } from './tokens.js';

/** These leave the key as it was. Even a hash of arguments with a password in them could give the password away. */
const KEY_UNSPENT: readonly ReasonCode[] = [
  'awx_unavailable',
  'too_many_cards',
  'token_ended',
  'key_reused',
  'secret_in_request',
];

/** Puts a card before the program's person, once for each key. */
export async function requestRun(
  context: RunsContext,
  caller: Caller,
  given: RunArguments,
  key: string,
): Promise<Receipt> {
  const { program, person } = caller.token;
  const keyHash = hashSecret(JSON.stringify([program, person, key]));
  const content = contentHash(given);
  const first = await findReceipt(context.store.db, keyHash);
  if (first?.contentHash === content) return first.receipt;

  const { call, result: proposed } = await proposeCall(context, caller, 'request_run', given, key);
  // AWX was read outside any lock, so whatever a simultaneous call or a revocation can change is judged only now.
  return withProgram(context.store, program, async (transaction, token) => {
    const kept = await findReceipt(transaction, keyHash);
    if (kept?.contentHash === content) return kept.receipt;
    const result = kept
      ? refuseCall(call, [{ code: 'key_reused' }])
      : await applyLimits(transaction, token, call, proposed);

    const receipt = receiptOf(call, result);
    if (!receipt.refusals.some(({ code }) => KEY_UNSPENT.includes(code)))
      await saveReceipt(transaction, { keyHash, contentHash: content, receipt });
    await transaction.commit(mergeChanges({ events: [readingEvent(call)] }, result.change));
    return receipt;
  });
}

/** The decision alone: it is logged, but opens no request, so nothing can come of it. */
export async function checkRequest(context: RunsContext, caller: Caller, given: RunArguments): Promise<Receipt> {
  const { call, result } = await proposeCall(context, caller, 'check_request', given);
  const receipt = receiptOf(call, result);
  const data = {
    verdict: receipt.card ? 'allowed' : 'denied',
    reasons: codesOf(receipt.refusals),
    ...knownNames(caller.current, call.request),
    person: caller.person.name,
    message_seq: call.act.messageSeq,
  } as const;
  await context.store.commit({ events: [{ kind: 'check', actor: call.act.by, data }] });
  return receipt;
}

async function applyLimits(
  session: Session,
  token: ProgramToken | undefined,
  call: LoggedCall,
  result: CallResult,
): Promise<CallResult> {
  if (token?.hash !== call.caller.token.hash || token.revokedAt !== null)
    return refuseCall(call, [{ code: 'token_ended' }]);
  if (result.kind !== 'card') return result;
  const max = PROGRAM_LIMITS.openCards;
  const open = (await findOpenCards(session, token)).filter((run) => !isOverdue(run, call.act.at));
  // Asking and cancelling in a loop must not bury the person's chat under cards that are no longer open.
  const waiting = Math.max(open.length, await countUnsentCards(session, token.person));
  return waiting < max ? result : refuseCall(call, [{ code: 'too_many_cards', max }]);
}

function receiptOf({ requestId }: LoggedCall, result: CallResult): Receipt {
  if (result.kind === 'refused') return { requestId, refusals: result.refusals };
  const { plan, approvalsNeeded, deadline } = result.run;
  return { requestId, refusals: [], card: { plan, approvalsNeeded, deadline } };
}

function readingEvent({ caller, act, requestId, request }: LoggedCall): AuditEvent {
  const { token, person } = caller;
  const data = {
    read_by: 'program',
    requested_at: new Date(act.at).toISOString(),
    person: person.name,
    program: token.program,
    telegram_id: person.telegram,
    chat: person.telegram,
    text_seq: act.messageSeq,
    message_seq: act.messageSeq,
  } as const;
  return { kind: 'reading', requestId, actor: act.by, data, text: toJsonb(intentOf(request)) };
}
