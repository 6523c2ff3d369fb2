import type { TextMessage } from '../../domain/chat/update.js';
import type { Run } from '../../domain/run/run.js';
import { refuseRun, type ApprovalResult } from '../../runs/consent/approval.js';
import { findRunAwaitingReason } from '../../store/outbox.js';
import { mergeEffects, refuseCommand, type Effects, type Turn } from './turn.js';

export function answerApprover(turn: Turn, run: Run, { reply: notice, change }: ApprovalResult): Effects {
  const [refusal] = notice.kind === 'refusal' ? notice.refusals : [];
  if (refusal) return refuseCommand(turn, 'approve', refusal);
  return mergeEffects(
    { change },
    { change: { notices: [{ place: turn.item.place, language: turn.language, notice, runId: run.id }] } },
  );
}

/** A reply to our request for a reason is that reason, and never a request. */
export async function takeRefusalReason(turn: Turn, { repliesTo, text }: TextMessage): Promise<Effects | undefined> {
  const { context, current, item, act } = turn;
  if (repliesTo === undefined) return undefined;
  const run = await findRunAwaitingReason(context.store.db, item.place.chat, repliesTo);
  return run && answerApprover(turn, run, refuseRun(current.rulebook, run, act, text.trim()));
}
