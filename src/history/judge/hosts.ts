// Gives each host its result, from the evidence alone.
import type { HostResult } from '../../domain/run/host-result.js';
import type { JobEvent } from '../../domain/run/job-event.js';
import type { HostSummary } from '../../domain/run/job.js';
import { lacksOutline, lastByHost, ofKind, wentSmoothly, type Evidence } from './evidence.js';
import { finishers } from './finishers.js';

export interface Verdict extends Omit<HostResult, 'offCard'> {
  /** For a host that failed or was unreachable: its last real failure, if that was seen. */
  readonly failure?: JobEvent | undefined;
}

/** For the hosts that were asked about, and any others on which something ran. */
export function judgeHosts(evidence: Evidence, asked: readonly string[]): Verdict[] {
  const { job, summaries } = evidence;
  const recapped = summaries && (summaries.length > 0 || (job.status === 'successful' && job.resultsReady));
  const result = recapped || !job.started || showsAllThatBegan(evidence) ? 'not_reached' : 'unfinished';
  // The later overrides the earlier. A host that Ansible drops over a missing role can have events and no recap.
  const verdicts = [
    ...asked.map((host): Verdict => ({ host, result, changed: null })),
    ...judgeByEvents(evidence),
    ...judgeByRecap(evidence, summaries ?? [], asked),
  ];
  return [...new Map(verdicts.map((verdict) => [verdict.host, verdict])).values()];
}

function judgeByRecap(evidence: Evidence, summaries: readonly HostSummary[], asked: readonly string[]): Verdict[] {
  const { errors, job } = evidence;
  const finished = wentSmoothly(evidence) ? undefined : finishers(evidence, asked);
  const lastFailure = lastByHost(ofKind(errors.events, 'runner_on_failed').filter(({ ignored }) => !ignored));
  const misses = ofKind(errors.events, 'runner_on_unreachable');
  const lastMiss = lastByHost(misses);
  const missCounts = new Map<string, number>();
  for (const { host } of misses) missCounts.set(host, (missCounts.get(host) ?? 0) + 1);

  return summaries.map(({ host, ok, ignored, failures, unreachable, ...counts }): Verdict => {
    const changed = counts.changed > 0;
    // With `ignore_unreachable`, Ansible counts each failure to connect as ok.
    const neverAnswered = ok > 0 && (missCounts.get(host) ?? 0) >= ok;
    if (unreachable > 0 || (neverAnswered && failures === 0))
      return { host, result: 'unreachable', changed, failure: lastMiss.get(host) };
    if (failures > 0) return { host, result: 'failed', changed, failure: lastFailure.get(host) };
    const mayNotHaveAnswered = ok > 0 && ok === ignored && !(errors.whole && job.resultsReady && !evidence.eventless);
    return { host, result: !mayNotHaveAnswered && (finished?.has(host) ?? true) ? 'done' : 'unfinished', changed };
  });
}

/** A cancel, a timeout or a fatal error leaves no recap, and nobody done. */
function judgeByEvents({ job, outline, results }: Evidence): Verdict[] {
  const events = results?.events.filter(({ host }) => host !== '') ?? [];
  const changedHosts = new Set(events.filter(({ changed }) => changed).map(({ host }) => host));
  const lastBatch = ofKind(outline.events, 'playbook_on_play_start').at(-1)?.counter ?? 0;
  return [...lastByHost(events)].map(([host, last]): Verdict => {
    const changed = changedHosts.has(host) || null;
    const result = last.kind === 'runner_on_unreachable' ? 'unreachable' : 'failed';
    const isFailure = result === 'unreachable' || (last.kind === 'runner_on_failed' && !last.ignored);
    // Until its batch is over, a rescue may be still to come.
    const isFinal = job.resultsReady && last.counter < lastBatch;
    return isFailure && isFinal ? { host, result, changed, failure: last } : { host, result: 'unfinished', changed };
  });
}

function showsAllThatBegan(evidence: Evidence): boolean {
  const { job, summaries, outline, results } = evidence;
  if (!job.resultsReady || !summaries || !outline.whole || !results?.whole) return false;
  // Ansible printed something and began no play, as it does for a syntax error or a limit that matches nothing.
  return !lacksOutline(evidence) || outline.events.some(({ kind }) => kind === 'error' || kind === 'verbose');
}
