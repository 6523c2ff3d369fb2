import { AwxError } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { LIMITS } from '../../domain/limits.js';
import type { Run } from '../../domain/run/run.js';
import type { RunsContext } from '../context.js';
import { denyRun, expireRun } from '../end.js';
import { moveRun, recordRun } from '../move.js';
import { proposeRun } from '../propose/propose.js';

/** A scheduled run's time has come: it goes to the gate, or brings a fresh card. One that was missed is only reported. */
export async function startDueRun(context: RunsContext, run: Run<'scheduled'>): Promise<void> {
  const { store, now } = context;
  const deadline = run.deadline + LIMITS.startMs;
  if (now() >= deadline) return store.commit(expireRun(run));
  if (run.later?.remind) return store.commit(await proposeAgain(context, run));
  const queued = moveRun(run, { state: 'queued', confirmedAt: run.confirmedAt, deadline, toldOfOutage: false });
  return store.commit(recordRun(queued, { kind: 'due', actor: SYSTEM, data: {} }));
}

async function proposeAgain(context: RunsContext, run: Run<'scheduled'>): Promise<Change> {
  const current = await context.store.rulebooks.current();
  const options = { origin: run, evidence: run.evidence, buttonOnly: true, occasion: 'due', replaces: run } as const;
  const proposal = await proposeRun(context, current, { ...run.request, later: undefined }, options);
  if (proposal.kind === 'card') {
    // A new run, so that no button of the old card can confirm the new plan.
    const withdrawn = moveRun(run, { state: 'withdrawn' });
    return mergeChanges(recordRun(withdrawn, { kind: 'due', actor: SYSTEM, data: {} }), proposal.change);
  }
  if (proposal.kind === 'incomplete') return denyRun(run, [{ code: 'plan_changed' }], SYSTEM, { stage: 'card' });

  const [first] = proposal.refusals;
  if (first?.code === 'awx_unavailable') throw new AwxError(first.why, 'a reminder waits for AWX');
  return denyRun(run, proposal.refusals, SYSTEM, proposal.decision);
}
