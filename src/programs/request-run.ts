// A program's request: it is logged, put to the policy, and answered once for each idempotency key.
import { and, eq, isNull } from 'drizzle-orm';
import type { AuditEvent } from '../domain/audit/event.js';
import { mergeChanges } from '../domain/change.js';
import { intentOf } from '../domain/request/intent.js';
import type { Receipt } from '../domain/request/receipt.js';
import { codesOf, type ReasonCode, type Refusal } from '../domain/request/refusal.js';
import type { RunRequest } from '../domain/request/request.js';
import type { Origin } from '../domain/run/run.js';
import { newId } from '../lib/digest.js';
import { authorize } from '../policy/authorize.js';
import type { Act, RunsContext } from '../runs/context.js';
import { isOverdue } from '../runs/end.js';
import { describeRefusal, knownNames } from '../runs/propose/judgement.js';
import { proposeRun, refuseRequest, type ProposedCard, type ProposedRefusal } from '../runs/propose/propose.js';
import { findAccountStart } from '../store/accounts.js';
import { readConversation } from '../store/conversations.js';
import type { Session } from '../store/database.js';
import { countUnsentCards } from '../store/outbox.js';
import { findReceipt, saveReceipt, type ProgramToken } from '../store/programs.js';
import { auditTexts } from '../store/schema/audit.js';
import { toJsonb } from '../store/schema/columns.js';
import { alteredValues, contentHash, maskedJson, requestFrom, type RunArguments } from './arguments.js';
import { logCall, outsideToken, type Caller } from './caller.js';
import { PROGRAM_LIMITS } from './limits.js';
import { findOpenCards, hashSecret, withProgram } from './tokens.js';

type CallResult = ProposedCard | ProposedRefusal;

/** A call that is in the log. */
interface LoggedCall {
  readonly caller: Caller;
  readonly act: Act;
  readonly requestId: string;
  /** Undefined if the arguments held a secret. */
  readonly request: RunRequest | undefined;
}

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
  // A name's first account has no start, as in the receipts that release 0.1.0 stored.
  const start = await findAccountStart(context.store.db, person);
  const keyHash = hashSecret(JSON.stringify([program, person, key, ...(start > 0 ? [start] : [])]));
  const content = contentHash(given);
  const first = await findReceipt(context.store.db, keyHash);
  if (first?.contentHash === content) return first.receipt;

  const { call: logged, result: proposed } = await proposeCall(context, caller, 'request_run', given, key);
  // AWX was read outside any lock, so whatever a simultaneous call or a revocation can change is judged only now.
  return withProgram(context.store, program, async (transaction, token) => {
    const kept = await findReceipt(transaction, keyHash);
    if (kept?.contentHash === content) return kept.receipt;
    // What was redacted meanwhile must not be written again.
    const erased = await isErased(transaction, logged.act.messageSeq);
    const call = erased ? { ...logged, request: undefined } : logged;
    const result =
      kept || erased
        ? refuseCall(call, [{ code: erased ? 'secret_in_request' : 'key_reused' }])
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

async function isErased({ orm }: Session, seq: number | undefined): Promise<boolean> {
  return seq !== undefined && (await orm.$count(auditTexts, and(eq(auditTexts.seq, seq), isNull(auditTexts.text)))) > 0;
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
  const { plan, presets, approvalsNeeded, deadline } = result.run;
  return { requestId, refusals: [], card: { plan, presets, approvalsNeeded, deadline } };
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

/** Logs the call, and only then puts it to the policy. The result's change is the caller's to commit, or not. */
async function proposeCall(
  context: RunsContext,
  caller: Caller,
  tool: string,
  given: RunArguments,
  key?: string,
): Promise<{ call: LoggedCall; result: CallResult }> {
  const masked = maskedJson(given, context.mask);
  // A good key looks random, as a secret does. It is no part of the plan, so masking it is enough.
  const text = [tool, masked, key && `key ${context.mask(key)}`].filter(Boolean).join(' ');
  const act = await logCall(context, caller, tool, text);
  const request = masked === JSON.stringify(given) ? requestFrom(given) : undefined;
  const call = { caller, act, requestId: newId(), request };
  return { call, result: await decideCall(context, call, given) };
}

async function decideCall(context: RunsContext, call: LoggedCall, given: RunArguments): Promise<CallResult> {
  const { request, requestId } = call;
  const { token, person, current } = call.caller;
  const { rulebook } = current;
  if (!request) return refuseCall(call, [{ code: 'secret_in_request' }]);

  // These come alone: the policy's own refusals would tell of playbooks that the token is not meant to see.
  const outside = outsideToken(token, given.playbook, given.environment);
  if (outside.length > 0) return refuseCall(call, outside);

  const chat = person.telegram;
  const own = alteredValues(rulebook.playbooks.get(request.playbook), given);
  if (chat === undefined) own.push({ code: 'no_chat' });
  if (chat === undefined || own.length > 0) {
    const authorization = authorize(rulebook, person.name, request);
    return refuseCall(call, [...own, ...(authorization.verdict === 'denied' ? authorization.refusals : [])]);
  }

  const origin: Origin = {
    requestId,
    person: person.name,
    program: token.program,
    place: { chat, group: false },
    language: (await readConversation(context.store.db, chat)).language ?? rulebook.settings.language,
  };
  const proposal = await proposeRun(context, current, request, { origin, evidence: {} });
  return proposal.kind === 'incomplete'
    ? refuseCall(call, [{ code: 'incomplete_request', missing: proposal.missing }])
    : proposal;
}

function refuseCall({ caller, act, requestId, request }: LoggedCall, refusals: readonly Refusal[]): CallResult {
  return refuseRequest(requestId, act.by, refusals, describeRefusal(caller.current, request, refusals));
}
