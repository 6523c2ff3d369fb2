// What `audit show` prints.
import type { Timeline, TimelineEvent } from '../../../audit/query/timeline.js';
import { describeEvent, isTextRetold } from '../../../console/describe-event.js';
import { describeMessage } from '../../../console/describe-press.js';
import {
  describeBreakGlass,
  describeEnding,
  describeWhy,
  findPinnedCommit,
  findRepeated,
  type Ending,
} from '../../../console/describe-request.js';
import { formatTable, formatTimestamp, toSafeLine } from '../../output.js';

/** Shown elsewhere, or of use only to a program. `audit export` has them. */
const UNSHOWN = new Set(['facts', 'text_hash', 'text_seq', 'requested_at', 'run_id']);

export function formatTimeline(timeline: Timeline): string {
  const { request, events, jobUrl, setFor } = timeline;
  const { intent, text_seq, kind, refusals, pauseReason, approverRefusal, ...columns } = request;
  const summary = [
    ...listFilledFields({ ...columns, text: describeMessage(columns.text) }),
    ...listFilledFields({
      repeats: findRepeated(timeline),
      pinned_commit: findPinnedCommit(timeline),
      job_url: jobUrl,
      set_for: setFor && new Date(setFor),
      break_glass: describeBreakGlass(timeline),
    }),
    ...describeWhy(request, 'UTC').map((line) => ['why', line]),
  ];
  const ending = describeEnding(timeline);
  return [formatTable(summary), ending && formatEnding(ending), events.map(formatEvent).join('')]
    .filter(Boolean)
    .join('\n');
}

function formatEnding({ remarks, groups, failures, skipped_plays: skipped, explanation }: Ending): string {
  return toLines([
    ...remarks,
    ...groups.map(({ label, hosts }) => `${label} (${hosts.length}): ${hosts.join(', ')}`),
    ...failures.map(({ task, message, hosts }) => `Task "${task}" on ${hosts.join(', ')}: ${message}`),
    skipped.length > 0 && `Plays with no hosts: ${skipped.join(', ')}`,
    explanation && `Explanation: ${explanation}`,
  ]);
}

function formatEvent(event: TimelineEvent): string {
  const { seq, at, kind, actor, data, text, erased } = event;
  const details = listFilledFields(data).filter(([key]) => !UNSHOWN.has(key));
  return toLines([
    `${formatTimestamp(at)}  #${seq}  ${kind}  by ${actor}`,
    erased
      ? '    (its text was erased)'
      : text && !isTextRetold(event) && `    > ${data.button ? describeMessage(text) : text}`,
    ...(describeEvent(event, 'UTC').why ?? []).map((line) => `    ${line}`),
    details.length > 0 && `    ${details.map((pair) => pair.join('=')).join('  ')}`,
  ]);
}

function toLines(lines: readonly (string | false | null)[]): string {
  return lines.map((line) => (line ? `${toSafeLine(line)}\n` : '')).join('');
}

function listFilledFields(values: object): [string, string][] {
  return Object.entries(values)
    .map(([key, value]): [string, string] => [key, formatField(value ?? null)])
    .filter(([, text]) => !['', 'null', '{}'].includes(text));
}

function formatField(value: unknown): string {
  if (value instanceof Date) return formatTimestamp(value);
  if (Array.isArray(value)) return value.map(formatField).join(',');
  return typeof value === 'string' ? value : JSON.stringify(value);
}
