import { mergeChanges, type Change } from '../domain/change.js';
import { summarizeRun, type Pause } from '../domain/chat/notice.js';
import { LIMITS } from '../domain/limits.js';
import type { AwxTrouble } from '../domain/request/refusal.js';
import type { Job } from '../domain/run/job.js';
import type { CancelCause, Run } from '../domain/run/run.js';
import { activeFreeze } from '../policy/guards/freeze.js';
import { activePause } from '../policy/guards/pause.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { requestJobCancel } from './end.js';
import { notifyRequester, reviseRun } from './move.js';

/** What follows from the state of a job that has not ended. */
export function progressOf(
  rulebook: Rulebook,
  run: Run,
  job: Job,
  pauses: readonly Pause[],
  now: number,
): Change | undefined {
  const why = job.status === 'running' || run.cancel ? undefined : whyNotToStart(rulebook, run, pauses, now);
  if (why) return requestJobCancel(run, { why });
  if (!run.job || run.job.status === job.status) return undefined;
  return { runs: [reviseRun(run, { job: { ...run.job, status: job.status } })], refresh: [run.id] };
}

export function tellingOfOutage(run: Run, why: AwxTrouble): Change | undefined {
  if (run.toldOfOutage) return undefined;
  const until = run.state === 'queued' ? run.deadline : undefined;
  return mergeChanges(
    { runs: [reviseRun(run, { toldOfOutage: true })] },
    notifyRequester(run, { kind: 'awx_outage', run: summarizeRun(run), why, until }),
  );
}

/** A job that waits in AWX could start long after the moment at which it was allowed. */
function whyNotToStart(
  rulebook: Rulebook,
  run: Run,
  pauses: readonly Pause[],
  now: number,
): Exclude<CancelCause['why'], 'asked'> | undefined {
  const { environment } = run.plan;
  if (activePause(pauses, environment)) return 'paused';
  const playbook = rulebook.playbooks.get(run.plan.playbook);
  const placement = playbook?.placements.get(environment);
  const passesFreeze = run.passed.some(({ code }) => code === 'frozen');
  if (playbook && placement && !passesFreeze && activeFreeze(playbook, placement, now)) return 'frozen';
  return run.launch && now >= run.launch.at + LIMITS.startMs ? 'never_started' : undefined;
}
