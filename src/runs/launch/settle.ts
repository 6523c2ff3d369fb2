import { mergeChanges, type Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import type { Run } from '../../domain/run/run.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';

export const SETTLEMENTS = ['successful', 'failed', 'canceled', 'not_launched'] as const;

/** What an operator found out: how the run ended, or which job is its own. */
export type Settlement = { readonly state: (typeof SETTLEMENTS)[number] } | { readonly job: NonNullable<Run['job']> };

/** An operator's word frees the hosts, but never counts for promotion: nobody saw the hosts' results. */
export function settleRun(run: Run, settlement: Settlement, by: string, reason: string): Change {
  const next = 'job' in settlement ? moveRun(run, 'running', settlement) : moveRun(run, settlement.state);
  const event = { kind: 'settled', actor: by, data: { job_id: next.job?.id }, text: reason } as const;
  return mergeChanges(recordRun(next, event), notifyRequester(run, { kind: 'settled', run: summarizeRun(next), by }));
}
