// Names the plays that had no hosts, and the tasks that a dry run could not try.
import type { JobEvent, JobEvents } from '../../domain/run/job-event.js';
import { ofKind, type Evidence } from './evidence.js';

const BUILT_IN = /^(?:ansible\.(?:builtin|legacy)\.)?(\w+)$/;
/** Ansible's own modules that check mode skips, always or at times. */
const UNTRIABLE = new Set(
  'assemble async_status command expect fetch raw script shell tempfile unarchive uri wait_for wait_for_connection'.split(
    ' ',
  ),
);

export function skippedPlays({ outline, output = '' }: Evidence): string[] {
  const plays = ofKind(outline.events, 'playbook_on_no_hosts_matched').map(({ play }) => play);
  return [...new Set([...plays, ...namesIn(output, /^PLAY \[(.*)\] \*+\r?\nskipping: no hosts matched/gm)])];
}

/** A skip's event seldom says why, so a task counts unless its condition or its module rules check mode out. */
export function skippedTasks(
  { eventless, output = '' }: Evidence,
  { events, whole }: JobEvents,
  starts: readonly JobEvent[],
): string[] {
  if (eventless) return [...new Set(namesIn(output, /^TASK \[(.*)\] \*+\r?\nskipping: /gm))];
  const readFrom = whole ? 0 : (events[0]?.counter ?? Infinity);
  const unread = starts.filter(({ counter }) => counter < readFrom);
  return [...new Set([...unread, ...events].filter(mayBeUntriable).map(({ task }) => task))];
}

function mayBeUntriable({ module, conditionFalse }: JobEvent): boolean {
  const builtIn = BUILT_IN.exec(module)?.[1];
  return !conditionFalse && (builtIn === undefined || UNTRIABLE.has(builtIn));
}

function namesIn(output: string, heading: RegExp): string[] {
  return [...output.matchAll(heading)].map(([, name = '']) => name);
}
