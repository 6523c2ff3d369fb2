import type { Typed } from '../../domain/chat/conversation.js';
import type { Run } from '../../domain/run/run.js';
import { refusing, type Answer } from '../../runs/consent/approval.js';
import { runAwaitingReason } from '../../store/outbox.js';
import { findRun } from '../../store/runs.js';
import { both, refusingAct, type Effects, type Turn } from '../turn.js';

export function answeringApprover(turn: Turn, run: Run, { reply, change }: Answer): Effects {
  const [refusal] = reply.kind === 'refusal' ? reply.refusals : [];
  if (refusal) return refusingAct(turn, 'approve', refusal);
  return both(
    { change },
    { change: { notices: [{ place: turn.item.place, language: turn.language, notice: reply, runId: run.id }] } },
  );
}

/** A reply to our request for a reason is that reason, and never a request. */
export async function reasonForRefusal(turn: Turn, { repliesTo, text }: Typed): Promise<Effects | undefined> {
  const { context, current, item, act } = turn;
  if (repliesTo === undefined) return undefined;
  const runId = await runAwaitingReason(context.store.db, item.place.chat, repliesTo);
  const run = runId === undefined ? undefined : await findRun(context.store.db, runId);
  return run && answeringApprover(turn, run, refusing(current.rulebook, run, act, text.trim()));
}
