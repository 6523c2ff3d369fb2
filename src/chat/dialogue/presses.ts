import type { RefusingRemark } from '../../domain/audit/refusals.js';
import { decodePress } from '../../domain/chat/press.js';
import type { RunRequest } from '../../domain/request/request.js';
import { restOf } from '../../domain/run/host-result.js';
import { isIn, UNFINISHED, type Run } from '../../domain/run/run.js';
import { isOwnRun } from '../../policy/access.js';
import { authorize } from '../../policy/authorize.js';
import { approveRun, refuseRun } from '../../runs/consent/approval.js';
import { cancelRun, withdrawRun } from '../../runs/end.js';
import { requestInSource } from '../../runs/propose/source-run.js';
import { findHostResults } from '../../store/host-results.js';
import { findRun, findRunOfRequest, isOvertaken } from '../../store/runs.js';
import { answerApprover, confirmCard } from '../commands/approval.js';
import { cancelIfAllowed } from '../commands/cancel.js';
import { chooseOption, repeatRequest } from './request.js';
import { recall, refuseCommand, type Effects, type Turn } from './turn.js';

/** Anyone who sees a button can press it, or send other data, so each press is judged by our own rows alone. */
export async function answerPress(turn: Turn, data: string, tooOld: boolean): Promise<Effects> {
  const { context, current, person, item, act } = turn;
  const press = decodePress(data);
  const refuse = (why: RefusingRemark, about?: Run): Effects =>
    refuseCommand(turn, press?.action ?? 'button', why, about);
  if (tooOld) return refuse('too_old');
  if (press?.action === 'option') return chooseOption(turn, press.id, press.index ?? 0);
  if (press?.action === 'without') return repeatWithoutUnsendable(turn, press.id);
  if (press?.action === 'source') return runInSource(turn, press.id);
  const run = press && (await findRun(context.store.db, press.id));
  if (!press || !run) return refuse('stale_button');

  const { action } = press;
  if (action === 'approve') return answerApprover(turn, action, run, approveRun(current.rulebook, run, act));
  if (action === 'refuse') return answerApprover(turn, action, run, refuseRun(current.rulebook, run, act));
  if (action === 'cancel') return cancelIfAllowed(turn, run);
  if (!isOwnRun(run, person)) return refuse('not_yours', run);

  if (action === 'confirm' || action === 'decline') {
    if (run.place.chat !== item.place.chat) return refuse('stale_button', run);
    // Cancel, pressed just after Confirm, still means stop.
    if (run.state !== 'awaiting_confirmation')
      return action === 'decline' && isIn(run, UNFINISHED) ? cancelRun(run, act) : refuse('stale_button', run);
    return action === 'confirm' ? confirmCard(turn, run, 'button') : withdrawRun(run, act, 'declined');
  }
  if (action === 'rest' || action === 'retry') return finishRest(turn, run, action);
  return repeatRequest(turn, requestToRepeat(run, action === 'real'), run.requestId);
}

/** Only its own author remembers a refused request, so nobody else's press finds it. */
async function repeatWithoutUnsendable(turn: Turn, requestId: string): Promise<Effects> {
  const refused = recall(turn, turn.conversation.previous);
  if (refused?.requestId !== requestId || !refused.unsendable) return refuseCommand(turn, 'without', 'stale_button');
  const { request, unsendable } = refused;
  const leftOut = [...(request.leftOut ?? []), ...unsendable];
  return repeatRequest(turn, { ...request, leftOut, breakGlass: undefined }, requestId);
}

/** A request that the gate refused has a run. One that was refused sooner is only in its author's memory. */
async function runInSource(turn: Turn, requestId: string): Promise<Effects> {
  const { context, current, person } = turn;
  const run = await findRunOfRequest(context.store.db, requestId);
  if (run && !isOwnRun(run, person)) return refuseCommand(turn, 'source', 'not_yours', run);
  const refused = run ?? recall(turn, turn.conversation.previous);
  if (refused?.requestId !== requestId) return refuseCommand(turn, 'source', 'stale_button');
  const authorization = authorize(current.rulebook, person.name, refused.request);
  const request = authorization.verdict === 'authorized' && (await requestInSource(context, authorization.authorized));
  return request ? repeatRequest(turn, request, requestId) : refuseCommand(turn, 'source', 'stale_button');
}

/** A set time and a break-glass reason belong to the first request alone. */
function requestToRepeat({ request }: Run, forReal: boolean): RunRequest {
  return { ...request, later: undefined, breakGlass: undefined, checkMode: request.checkMode && !forReal };
}

/** Asks for those of a run's hosts that are not done, unless a later run has been there: that could undo its work. */
async function finishRest(turn: Turn, run: Run, action: 'rest' | 'retry'): Promise<Effects> {
  const { db } = turn.context.store;
  const results = await findHostResults(db, run.id);
  const failed = results.filter(({ result }) => result === 'failed' || result === 'unreachable');
  const exactHosts = restOf(run.plan, action === 'rest' ? results : failed);
  if (exactHosts.length === 0) return refuseCommand(turn, action, 'stale_button', run);
  if (await isOvertaken(db, run, exactHosts)) return refuseCommand(turn, action, 'overtaken', run);
  const again = requestToRepeat(run, false);
  return repeatRequest(turn, run.plan.hosts.length > 0 ? { ...again, exactHosts, except: [] } : again, run.requestId);
}
