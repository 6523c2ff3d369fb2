import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';
import { hostResultSchema, hostsLeft, hostsOffCard } from './host-result.js';
import { taskResultSchema } from './job.js';
import { passedCommitsSchema } from './promotion.js';

export const outcomeSchema = z.object({
  /** AWX's own word. `deleted`: AWX no longer has the job, so how it ended is not known. */
  status: z.enum(['successful', 'failed', 'error', 'canceled', 'deleted']),
  /** False if it ended while it still waited in AWX. */
  started: z.boolean().default(true),
  hosts: listOf(hostResultSchema),
  /** AWX never finished its results, or they could not be read. */
  incomplete: z.boolean(),
  /** For each host that failed or was unreachable, its last real failure. */
  failures: listOf(taskResultSchema),
  /** The plays that had no hosts. */
  skippedPlays: strings.default([]),
  /** The catalog says that some plays have none. */
  skipsExpected: z.boolean().default(false),
  /** For a dry run: what would change, and the tasks that it could not try. */
  changes: listOf(taskResultSchema),
  skippedTasks: strings.default([]),
  explanation: z.string(),
  /** The last lines of stdout, or empty. */
  output: z.string(),
  scmRevision: z.string(),
  /** Set where a promoted job ran another commit than passed. */
  passedOther: passedCommitsSchema.optional(),
  elapsedSeconds: z.number(),
});
/** How a job ended. All its text is masked, and none of it is ever interpreted. */
export type Outcome = Parsed<typeof outcomeSchema>;

export function unexpectedSkips({ skippedPlays, skipsExpected }: Outcome): readonly string[] {
  return skipsExpected ? [] : skippedPlays;
}

/** The one word for an outcome, in chat, the log, the console and MCP. */
export function endingOf(outcome: Outcome): 'successful' | 'partial' | 'failed' | 'canceled' | 'unknown' {
  const { status, hosts } = outcome;
  if (status !== 'successful') return status === 'deleted' ? 'unknown' : status === 'error' ? 'failed' : status;
  const departures = [...hostsLeft(hosts), ...hostsOffCard(hosts), ...unexpectedSkips(outcome)];
  return departures.length > 0 || hosts.length === 0 ? 'partial' : 'successful';
}

/** The job's own words, which an `outcome` event keeps as JSON in its erasable text. */
export const outcomeTextSchema = z.object({
  failures: listOf(z.object({ task: z.string(), message: z.string(), hosts: strings })),
  skipped_plays: strings,
  skipped_tasks: strings,
  explanation: z.string(),
});
export type OutcomeText = Parsed<typeof outcomeTextSchema>;
