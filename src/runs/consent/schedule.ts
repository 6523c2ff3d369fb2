import { AwxError } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import type { Run } from '../../domain/run/run.js';
import type { RunsContext } from '../context.js';
import { denyRun, expireRun } from '../end.js';
import { moveRun, recordRun } from '../move.js';
import { propose } from '../propose/propose.js';

/** A scheduled run's time has come: it goes to the gate, or brings a fresh card. One that was missed is only reported. */
export async function comeDue(context: RunsContext, run: Run, dueAt: number): Promise<void> {
  const deadline = dueAt + LIMITS.startMs;
  if (context.now() >= deadline) return context.store.commit(expireRun(run));
  const change = run.later?.remind
    ? await reminding(context, run)
    : recordRun(moveRun(run, 'queued', { deadline }), { kind: 'due', actor: SYSTEM });
  return context.store.commit(change);
}

async function reminding(context: RunsContext, run: Run): Promise<Change> {
  const options = { origin: run, evidence: run.evidence, buttonOnly: true, occasion: 'due', replaces: run } as const;
  const proposal = await propose(
    context,
    await context.store.rulebooks.current(),
    { ...run.request, later: undefined },
    options,
  );
  if (proposal.kind === 'card') {
    // A new run, so that no button of the old card can confirm the new plan.
    return mergeChanges(recordRun(moveRun(run, 'withdrawn'), { kind: 'due', actor: SYSTEM }), proposal.change);
  }
  if (proposal.kind === 'incomplete') return denyRun(run, [{ code: 'plan_changed' }], SYSTEM, { stage: 'card' });

  const [first] = proposal.refusals;
  if (first?.code === 'awx_unavailable') throw new AwxError(first.why, 'a reminder waits for AWX');
  return denyRun(run, proposal.refusals, SYSTEM, proposal.change.events?.[0]?.data ?? {});
}
