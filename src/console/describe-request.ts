// A request in a reviewer's words, with no markup: the console and `audit show` both print these.
import { z } from 'zod';
import type { Entry } from '../audit/query/entries.js';
import type { Timeline } from '../audit/query/timeline.js';
import type { HostResult } from '../domain/run/host-result.js';
import { outcomeTextSchema, type OutcomeText } from '../domain/run/outcome.js';
import { FULL_COMMIT } from '../domain/run/promotion.js';
import { parseJson } from '../lib/json.js';
import { refusalLines } from '../wording/refusals/logged.js';
import { printable } from '../wording/text/spans.js';
import { displayValue } from './describe-event.js';
import type { Tone } from './parts.js';

export interface HostGroup {
  readonly label: string;
  readonly tone: Tone;
  readonly hosts: readonly string[];
}

export interface Ending extends OutcomeText {
  /** The worst first. */
  readonly groups: readonly HostGroup[];
  readonly remarks: readonly string[];
}

const pinnedBody = z.object({ scm_branch: z.string().regex(FULL_COMMIT) });

const NO_WORDS: OutcomeText = { failures: [], skipped_plays: [], skipped_tasks: [], explanation: '' };

/** What came of the job. Undefined while there is nothing to tell. */
export function describeEnding({ request, events, hosts }: Timeline): Ending | undefined {
  const last = events.findLast(({ kind }) => ['outcome', 'settled', 'job_found', 'not_launched'].includes(kind));
  if (last?.kind === 'not_launched')
    return { ...NO_WORDS, explanation: last.text ?? '', groups: [], remarks: ['No job was launched.'] };
  if (!last || request.outcome === 'running') return undefined;
  const words = last.kind === 'outcome' ? outcomeTextSchema.safeParse(parseJson(last.text ?? '')).data : undefined;
  const { status, incomplete, done_hosts: done } = last.data;
  const passed = displayValue(last.data.passed_revisions);
  const untried = printable(words?.skipped_tasks.join(', ') ?? '');
  const remarks = [
    last.kind === 'settled' && `${last.actor} settled this run, so no host's result was seen.`,
    request.outcome === 'partial' &&
      'AWX calls the job successful, but it did not do all and only what the card showed.',
    status === 'error' && 'AWX reported an error in running the job.',
    status === 'deleted' ? 'AWX no longer shows the job.' : incomplete === true && "AWX's results were incomplete.",
    last.kind === 'outcome' && done === undefined && 'Release 0.1.0 logged no messages, and only some results by host.',
    passed !== '' && `It ran commit ${displayValue(last.data.scm_revision)}, but was promoted by runs of ${passed}.`,
    untried !== '' && `The dry run skipped these tasks, so a real run may change more: ${untried}.`,
    last.erased && "The job's messages have been erased.",
  ].filter((remark) => remark !== false);
  return { ...(words ?? NO_WORDS), groups: groupHosts(hosts, request.check_mode), remarks };
}

function groupHosts(results: readonly HostResult[], dryRun: boolean): HostGroup[] {
  const group = (label: string, tone: Tone, fits: (result: HostResult) => boolean): HostGroup => ({
    label,
    tone,
    hosts: results.filter(fits).map(({ host }) => host),
  });
  const isDone =
    (wanted: boolean | null) =>
    ({ result, changed }: HostResult): boolean =>
      result === 'done' && changed === wanted;
  return [
    group('Failed', 'bad', ({ result }) => result === 'failed'),
    group('Unreachable', 'bad', ({ result }) => result === 'unreachable'),
    group('Unfinished', 'warn', ({ result }) => result === 'unfinished'),
    group('Not reached', 'warn', ({ result }) => result === 'not_reached'),
    group('Unknown', 'warn', ({ result }) => result === 'unknown'),
    group(dryRun ? 'Done, would change' : 'Done, changed', 'good', isDone(true)),
    group('Done, unchanged', 'good', isDone(false)),
    group('Done', 'good', isDone(null)),
    group('Not on the card', 'bad', ({ offCard }) => offCard),
  ].filter(({ hosts }) => hosts.length > 0);
}

export function describeBreakGlass({ events }: Timeline): string | undefined {
  const event = events.findLast(({ kind }) => kind === 'override');
  if (!event) return undefined;
  return `${event.actor} passed ${displayValue(event.data.passed) || 'no guard'}: ${event.text ?? '(the reason was erased)'}`;
}

/** Why it was refused, or paused. */
export function describeWhy(entry: Entry, timezone: string): string[] {
  const { pauseReason, approverRefusal } = entry;
  if (pauseReason !== undefined) return [pauseReason];
  if (!approverRefusal) return refusalLines(entry, timezone);
  const { by, reason } = approverRefusal;
  return [`not_approved: ${by} refused${reason === null ? '.' : `: ${reason}`}`];
}

/** The id of the earlier request that a button or break-glass repeated. */
export function findRepeated({ events }: Timeline): string | undefined {
  return displayValue(events.find(({ kind, data }) => kind === 'reading' && data.repeats)?.data.repeats) || undefined;
}

/** The commit that its launch named in place of a branch. */
export function findPinnedCommit({ events }: Timeline): string | undefined {
  return pinnedBody.safeParse(events.findLast(({ kind }) => kind === 'launch')?.data.body).data?.scm_branch;
}

/** What somebody tried or did, where that was no request. */
export function describeAct({ kind, act, environment }: Entry): string | undefined {
  if (act === undefined) return undefined;
  if (kind === 'command') return `Tried ${act}`;
  return `${act === 'pause' ? 'Paused' : 'Resumed'}${environment === null ? ' every environment' : ''}`;
}
