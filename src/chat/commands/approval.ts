import { REFUSING_REMARKS } from '../../domain/audit/refusals.js';
import type { TextMessage } from '../../domain/chat/update.js';
import { WAITING, type Run } from '../../domain/run/run.js';
import { digest } from '../../lib/digest.js';
import { refuseRun, type ApprovalResult } from '../../runs/consent/approval.js';
import { confirmRun } from '../../runs/consent/confirm.js';
import { isOverdue, withdrawRun } from '../../runs/end.js';
import { findRunAwaitingReason } from '../../store/outbox.js';
import { findLaunchesBy, findRunByName, findRunsIn } from '../../store/runs.js';
import { repeatRequest } from '../dialogue/request.js';
import {
  mergeEffects,
  recall,
  refuseCommand,
  reply,
  replyAbout,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from '../dialogue/turn.js';

/** Well above what one person launches while a card is open. */
const LAUNCHES_COMPARED = 50;

export async function refuse(turn: Turn, argument: string): Promise<Effects> {
  const [, name, reason] = /^([^\s,:]+)[\s,:]*([^]+)?$/.exec(argument) ?? [];
  if (name === undefined) return replyWithRemark(turn, 'refuse_usage');
  const run = await findRunByName(turn.context.store.db, name);
  return run ? refuseInWords(turn, run, reason) : refuseCommand(turn, 'refuse', 'no_such_run');
}

/** What is typed has no button to be stale. */
function refuseInWords(turn: Turn, run: Run, reason: string | undefined): Effects {
  const result = refuseRun(turn.current.rulebook, run, turn.act, reason);
  return result.reply.kind === 'remark' && result.reply.remark === 'stale_button'
    ? mergeEffects(result.change, refuseCommand(turn, 'refuse', 'not_awaiting_approval', run))
    : answerApprover(turn, 'refuse', run, result);
}

/** Repeats their last request with a reason. Only this command can ask for that: no wording and no model can. */
export async function breakGlass(turn: Turn, reason: string): Promise<Effects> {
  const previous = recall(turn, turn.conversation.previous);
  if (!previous || !/[\p{L}\p{N}]/u.test(reason))
    return mergeEffects(withdrawOpenCard(turn), replyWithRemark(turn, 'break_glass_usage'));

  return repeatRequest(turn, { ...previous.request, breakGlass: reason }, previous.requestId);
}

/**
 * The requester's yes. Until now the request that break-glass repeats has gone on waiting for its approvers, and both
 * must not run: so this withdraws it or, if it has been launched meanwhile, gives way to it.
 */
export async function confirmCard(
  turn: Turn,
  run: Run<'awaiting_confirmation'>,
  how: 'button' | 'message',
): Promise<Effects> {
  const { context, current, act } = turn;
  const confirmed = confirmRun(current.rulebook, run, act, how);
  if (run.request.breakGlass === undefined || isOverdue(run, act.at)) return confirmed;

  const asked = ({ request }: Run): string => digest({ ...request, breakGlass: undefined });
  const isTwin = (other: Run): boolean => other.id !== run.id && asked(other) === asked(run);
  // In this order, a twin that is launched between the two reads is seen by one of them.
  const waiting = (await findRunsIn(context.store.db, WAITING, { person: run.person })).filter(isTwin);
  const launched = (await findLaunchesBy(context.store.db, run.person, LAUNCHES_COMPARED)).filter(isTwin);
  if (launched.some((twin) => 'launch' in twin && twin.launch.at >= run.createdAt && twin.state !== 'not_launched'))
    return mergeEffects(withdrawRun(run, act, 'superseded'), replyWithRemark(turn, 'launched_meanwhile'));
  return mergeEffects(...waiting.map((twin) => withdrawRun(twin, act, 'superseded')), confirmed);
}

export function answerApprover(
  turn: Turn,
  command: 'approve' | 'refuse',
  run: Run,
  { reply: notice, change }: ApprovalResult,
): Effects {
  const [refusal] = notice.kind === 'refusal' ? notice.refusals : [];
  const why = refusal ?? REFUSING_REMARKS.find((remark) => notice.kind === 'remark' && notice.remark === remark);
  if (why) return mergeEffects(change, refuseCommand(turn, command, why, run));
  const { notices = [] } = 'run' in notice ? replyAbout(turn, [run], notice) : reply(turn, notice);
  // A reply to the request for a reason finds its run by this.
  return mergeEffects(change, { notices: notices.map((sent) => ({ ...sent, runId: run.id })) });
}

/** A reply to our request for a reason is that reason, and never a request. */
export async function takeRefusalReason(turn: Turn, { repliesTo, text }: TextMessage): Promise<Effects | undefined> {
  const { context, item } = turn;
  if (repliesTo === undefined) return undefined;
  const run = await findRunAwaitingReason(context.store.db, item.place.chat, repliesTo);
  return run && refuseInWords(turn, run, text.trim());
}
