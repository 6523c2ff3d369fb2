import { mergeChanges, type Change } from '../../domain/change.js';
import { unknownResults } from '../../domain/run/host-result.js';
import { expectedHosts, type Run, type RunJob } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';

export const SETTLEMENTS = ['successful', 'failed', 'canceled', 'not_launched'] as const;

/** What an operator found out: how the run ended, or which job is its own. */
export type Settlement = { readonly state: (typeof SETTLEMENTS)[number] } | { readonly job: RunJob };

/** An operator's word frees the hosts, but never counts for promotion: nobody saw the hosts' results. */
export function settleRun(run: Run<'unknown' | 'running'>, settlement: Settlement, by: string, reason: string): Change {
  const { launch, cancel, job } = run;
  const next =
    'job' in settlement
      ? moveRun(run, { state: 'running', launch, cancel, job: settlement.job, toldOfOutage: false })
      : moveRun(run, { state: settlement.state, launch, cancel, job });
  const hasRun = next.state !== 'running' && next.state !== 'not_launched';
  return mergeChanges(
    recordRun(next, { kind: 'settled', actor: by, data: { job_id: next.job?.id }, text: reason }),
    { results: [{ run: next, hosts: hasRun ? unknownResults(expectedHosts(run)) : [] }] },
    notifyRequester(run, { kind: 'settled', run: summarizeRun(next), by }),
  );
}
