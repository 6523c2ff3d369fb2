// Reads from AWX what a finished job did on each host. It asks only for what the judgement needs.
import type { Awx } from '../awx/awx.js';
import type { HostResult } from '../domain/run/host-result.js';
import { TASK_RESULTS } from '../domain/run/job-event.js';
import type { FinishedJob, TaskResult } from '../domain/run/job.js';
import { JobReader, NO_EVENTS, STARTS } from './job-reader.js';
import { lacksOutline, ofKind, troubleIn, wentSmoothly, type Evidence } from './judge/evidence.js';
import { judgeHosts } from './judge/hosts.js';
import { skippedPlays, skippedTasks } from './judge/skips.js';

const OUTLINE = [...STARTS, 'playbook_on_no_hosts_matched', 'playbook_on_no_hosts_remaining', 'error'] as const;
const ERRORS = ['runner_on_failed', 'runner_on_unreachable'] as const;
/** All that a successful job can hide. */
const SURPRISES = ['playbook_on_no_hosts_matched', 'runner_on_unreachable', 'error'] as const;

/** None of its text is masked. */
export interface JobReport {
  /** The hosts that were asked about, and any others on which something ran. */
  readonly hosts: readonly Omit<HostResult, 'offCard'>[];
  /** For each host that failed or was unreachable, its last real failure. */
  readonly failures: readonly TaskResult[];
  /** The plays that had no hosts, each named once. */
  readonly skippedPlays: readonly string[];
  /** For a dry run: the first tasks that would change a host, and the tasks that check mode could not try. */
  readonly changes: readonly TaskResult[];
  readonly skippedTasks: readonly string[];
  /** Something that the hosts' results rest on could not be read, so another try may know more. */
  readonly unread: boolean;
}

/** It never throws `AwxError`: what cannot be read leaves its hosts in doubt. */
export async function readJob(
  awx: Awx,
  job: FinishedJob,
  { hosts, checkMode }: { readonly hosts: readonly string[]; readonly checkMode: boolean },
): Promise<JobReport> {
  const reader = new JobReader(awx, job);
  const [evidence, changes = [], skips] = await Promise.all([
    gatherEvidence(reader),
    checkMode ? awx.changedTasks(job.id).catch(() => []) : undefined,
    checkMode ? reader.events(['runner_on_skipped']) : undefined,
  ]);
  // Where the skips are too many to read, any earlier task may have been one.
  const starts = skips?.whole === false ? await reader.events(['playbook_on_task_start']) : NO_EVENTS;
  const verdicts = judgeHosts(evidence, hosts);
  return {
    hosts: verdicts.map(({ host, result, changed }) => ({ host, result, changed })),
    failures: verdicts.flatMap(({ host, failure }) =>
      failure ? [{ host, task: failure.task, message: failure.message }] : [],
    ),
    skippedPlays: skippedPlays(evidence),
    changes,
    skippedTasks: skips ? skippedTasks(evidence, skips, starts.events) : [],
    unread: reader.unread,
  };
}

async function gatherEvidence(reader: JobReader): Promise<Evidence> {
  const { job } = reader;
  if (!job.started) return { job, summaries: [], outline: NO_EVENTS, errors: NO_EVENTS, eventless: false };
  const reading = reader.summaries();
  if (job.status === 'successful') {
    const [summaries, surprises] = await Promise.all([reading, reader.events(SURPRISES)]);
    const errors = { ...surprises, events: ofKind(surprises.events, 'runner_on_unreachable') };
    const evidence = { job, summaries, outline: surprises, errors, eventless: reader.eventless };
    if (wentSmoothly(evidence)) return { ...evidence, output: reader.eventless ? await reader.output() : undefined };
  }
  const [summaries, outline, errors] = await Promise.all([reading, reader.events(OUTLINE), reader.events(ERRORS)]);
  const evidence = { job, summaries, outline, errors, eventless: reader.eventless };
  const recapped = summaries?.length || job.status === 'successful';
  return recapped ? followTrouble(reader, evidence) : followCutShort(reader, evidence);
}

async function followTrouble(reader: JobReader, known: Evidence): Promise<Evidence> {
  if (lacksOutline(known)) return { ...known, output: await reader.output() };
  const { job, outline } = known;
  const [trouble] = troubleIn(known);
  if (!trouble || !job.resultsReady || wentSmoothly(known)) return known;

  const starts = ofKind(outline.events, 'playbook_on_play_start');
  const batch = starts.findLast(({ counter }) => counter < trouble.counter);
  // If the playbook stopped, the play's earlier batches are told from the hosts that it never came to.
  const play = starts.find(({ playId }) => playId === batch?.playId);
  const [results, precedent] = await Promise.all([reader.events(TASK_RESULTS, play?.counter), reader.precedent()]);
  return { ...known, results, precedent };
}

async function followCutShort(reader: JobReader, known: Evidence): Promise<Evidence> {
  const [results, outline] = await Promise.all([
    reader.events(['runner_on_start', ...TASK_RESULTS]),
    lacksOutline(known) ? reader.events([...OUTLINE, 'verbose']) : known.outline,
  ]);
  return { ...known, results, outline };
}
