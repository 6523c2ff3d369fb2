import type { TextMessage } from '../../domain/chat/update.js';
import { isIn, WAITING, type Run } from '../../domain/run/run.js';
import { refuseRun, type ApprovalResult } from '../../runs/consent/approval.js';
import { withdrawRun } from '../../runs/end.js';
import { findRunAwaitingReason } from '../../store/outbox.js';
import { findRunByName, findRunOfRequest } from '../../store/runs.js';
import { repeatRequest } from '../dialogue/request.js';
import {
  mergeEffects,
  recall,
  refuseCommand,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from '../dialogue/turn.js';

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
  const replaced = waits ? withdrawRun(earlier, turn.act, 'superseded') : undefined;
  return mergeEffects(
    replaced,
    await repeatRequest(turn, { ...previous.request, breakGlass: reason }, previous.requestId),
  );
}

export function answerApprover(turn: Turn, run: Run, { reply: notice, change }: ApprovalResult): Effects {
  const [refusal] = notice.kind === 'refusal' ? notice.refusals : [];
  if (refusal) return refuseCommand(turn, 'approve', refusal);
  return mergeEffects(change, {
    notices: [{ place: turn.item.place, language: turn.language, notice, runId: run.id }],
  });
}

/** A reply to our request for a reason is that reason, and never a request. */
export async function takeRefusalReason(turn: Turn, { repliesTo, text }: TextMessage): Promise<Effects | undefined> {
  const { context, current, item, act } = turn;
  if (repliesTo === undefined) return undefined;
  const run = await findRunAwaitingReason(context.store.db, item.place.chat, repliesTo);
  return run && answerApprover(turn, run, refuseRun(current.rulebook, run, act, text.trim()));
}
