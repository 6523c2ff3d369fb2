import type { Refusal } from '../domain/request/refusal.js';
import type { RunRequest } from '../domain/request/request.js';
import type { Origin } from '../domain/run/run.js';
import { newId } from '../lib/digest.js';
import { authorize } from '../policy/authorize.js';
import type { Act, RunsContext } from '../runs/context.js';
import { describeRefusal } from '../runs/propose/judgement.js';
import { proposeRun, refuseRequest, type ProposedCard, type ProposedRefusal } from '../runs/propose/propose.js';
import { readConversation } from '../store/conversations.js';
import { alteredValues, maskedJson, requestFrom, type RunArguments } from './arguments.js';
import { logCall, outsideToken, type Caller } from './caller.js';

export type CallResult = ProposedCard | ProposedRefusal;

/** A call that is in the log. */
export interface LoggedCall {
  readonly caller: Caller;
  readonly act: Act;
  readonly requestId: string;
  /** Undefined if the arguments held a secret. */
  readonly request: RunRequest | undefined;
}

/** Logs the call, and only then puts it to the policy. The result's change is the caller's to commit, or not. */
export async function proposeCall(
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

export function refuseCall({ caller, act, requestId, request }: LoggedCall, refusals: readonly Refusal[]): CallResult {
  return refuseRequest(requestId, act.by, refusals, describeRefusal(caller.current, request, refusals));
}
