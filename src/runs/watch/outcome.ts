// Reads how a job ended, and compares it with the run's card.
import type { Mask } from '../../domain/mask.js';
import { unknownResults, type HostResult } from '../../domain/run/host-result.js';
import type { FinishedJob, TaskResult } from '../../domain/run/job.js';
import type { Outcome } from '../../domain/run/outcome.js';
import { expectedHosts, type Run } from '../../domain/run/run.js';
import { readJob, type JobReport } from '../../history/read-job.js';
import type { RunsContext } from '../context.js';

const LINES_ON_FAILURE = 20;
const LINES_ON_REQUEST = 60;
const LINES_OF_TRACEBACK = 3;
const TRACEBACK_LENGTH = 300;
const LONGEST_MESSAGE = 1000;
/** The real failures are given apart. In the output they would come twice, and among the errors that were rescued. */
const PRINTED_FAILURE = /^(?:fatal|failed): \[.*\r?\n?(?:(?:[ }].*|\.\.\.ignoring)\r?\n?)*/gm;
/** Since ansible-core 2.19, each is first printed with its place in the playbook. */
const PRINTED_ORIGIN = /^\[ERROR\]: Task failed[^]*?(?=^(?:fatal|failed): \[)/gm;
const UNEVENTFUL_ROW = /^\S+ +: ok=\d+ +changed=\d+ +unreachable=0 +failed=0\b|^(?:ok|changed|skipping): \[\S+\]$/;

/** `unread`: AWX did not give all of the hosts' results, which are worth waiting for. */
export async function readOutcome(
  { awx, mask }: RunsContext,
  run: Run<'running'>,
  job: FinishedJob,
): Promise<{ outcome: Outcome; unread: boolean }> {
  const readOutput = (): Promise<string> => awx.outputTail(job.id).catch(() => '');
  const { checkMode } = run.plan;
  const { passed } = run.launch;
  const failed = job.started && (job.status === 'failed' || job.status === 'error');
  const [report, asked] = await Promise.all([
    readJob(awx, job, { hosts: expectedHosts(run), checkMode }),
    failed || run.showOutput ? readOutput() : undefined,
  ]);
  // Where a dry run's changes cannot be listed, its output is the next best.
  const unlisted = checkMode && report.changes.length === 0 && report.hosts.some(({ changed }) => changed);
  const output = mask(asked ?? (unlisted ? await readOutput() : ''));
  const outcome: Outcome = {
    status: job.status,
    started: job.started,
    hosts: compareWithCard(run, report),
    incomplete: report.unread || !job.resultsReady,
    failures: maskTasks(report.failures, mask),
    skippedPlays: report.skippedPlays.map(mask),
    skipsExpected: run.skipsPlays,
    changes: maskTasks(report.changes, mask),
    skippedTasks: report.skippedTasks.map(mask),
    // Text is masked before it is cut, since a cut can take away what shows a secret to be one.
    explanation: explanationOf(job, mask),
    output: lastLines(
      report.failures.length > 0 ? output.replace(PRINTED_ORIGIN, '').replace(PRINTED_FAILURE, '') : output,
      run.showOutput ? LINES_ON_REQUEST : LINES_ON_FAILURE,
    ),
    scmRevision: job.scmRevision,
    passedOther: job.scmRevision && passed?.commits.some((commit) => commit !== job.scmRevision) ? passed : undefined,
    elapsedSeconds: job.elapsedSeconds,
  };
  return { outcome, unread: report.unread };
}

export function outcomeOfDeletedJob(run: Run<'running'>): Outcome {
  return {
    status: 'deleted',
    started: true,
    hosts: unknownResults(expectedHosts(run)),
    incomplete: true,
    failures: [],
    skippedPlays: [],
    skipsExpected: run.skipsPlays,
    changes: [],
    skippedTasks: [],
    explanation: '',
    output: '',
    scmRevision: '',
    elapsedSeconds: 0,
  };
}

/** `localhost` is the job's own machine, and not a host that the card must show. Only its failure matters. */
function compareWithCard({ plan }: Run, { hosts }: JobReport): HostResult[] {
  const shown = new Set([...plan.hosts, ...plan.alsoLimit]);
  return hosts
    .filter(({ host, result }) => shown.has(host) || host !== 'localhost' || result === 'failed')
    .map((result) => ({ ...result, offCard: !shown.has(result.host) && result.host !== 'localhost' }))
    .sort((a, b) => (a.host < b.host ? -1 : 1));
}

function maskTasks(tasks: readonly TaskResult[], mask: Mask): TaskResult[] {
  const cut = (text: string): string => mask(text).slice(0, LONGEST_MESSAGE).toWellFormed();
  return tasks.map(({ host, task, message }) => ({ host, task: cut(task), message: cut(message) }));
}

/** AWX keeps its reason for a wait after the wait is over, and a traceback says at its end what went wrong. */
function explanationOf({ explanation, traceback }: FinishedJob, mask: Mask): string {
  const current = /^waiting for \S+ to finish$/.test(explanation) ? '' : mask(explanation);
  return [current, lastLines(mask(traceback), LINES_OF_TRACEBACK).slice(-TRACEBACK_LENGTH)].join('\n').trim();
}

function lastLines(text: string, count: number): string {
  const lines = text.split(/\r?\n/).flatMap((line) => line.trimEnd() || []);
  // Each task and the recap have a row for every host, which would crowd out all that tells what happened.
  const crowded = lines.filter((line) => UNEVENTFUL_ROW.test(line)).length > count / 4;
  const eventful = crowded ? lines.filter((line) => !UNEVENTFUL_ROW.test(line)) : lines;
  return eventful.slice(-count).join('\n');
}
