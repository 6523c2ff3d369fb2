import { isIn, WAITING } from '../../domain/run/run.js';
import { refuseRun } from '../../runs/consent/approval.js';
import { withdrawRun } from '../../runs/end.js';
import { findRunByName, findRunOfRequest } from '../../store/runs.js';
import { answerApprover } from '../dialogue/approver.js';
import { repeatRequest } from '../dialogue/request.js';
import { mergeEffects, recall, replyWithRemark, withdrawOpenCard, type Effects, type Turn } from '../dialogue/turn.js';

export async function refuse(turn: Turn, argument: string): Promise<Effects> {
  const [, name, reason] = /^(\S+)\s+([^]+)$/.exec(argument) ?? [];
  if (name === undefined) return replyWithRemark(turn, 'refuse_usage');
  const run = await findRunByName(turn.context.store.db, name);
  return run
    ? answerApprover(turn, run, refuseRun(turn.current.rulebook, run, turn.act, reason))
    : replyWithRemark(turn, 'no_such_run');
}

/** Repeats their last request with a reason. Only this command can ask for that: no wording and no model can. */
export async function breakGlass(turn: Turn, reason: string): Promise<Effects> {
  const previous = recall(turn, turn.conversation.previous);
  if (!previous || !/[\p{L}\p{N}]/u.test(reason))
    return mergeEffects(withdrawOpenCard(turn), replyWithRemark(turn, 'break_glass_usage'));

  // Left waiting for its approvers, the first request could run as well.
  const earlier = await findRunOfRequest(turn.context.store.db, previous.requestId);
  const waits = earlier && earlier.id !== turn.card?.id && isIn(earlier, WAITING);
  const replaced = waits ? { change: withdrawRun(earlier, turn.act, 'superseded') } : {};
  return mergeEffects(
    replaced,
    await repeatRequest(turn, { ...previous.request, breakGlass: reason }, previous.requestId),
  );
}
