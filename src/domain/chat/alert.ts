import { z } from 'zod';
import { listOf, ofKind, strings, type Parsed } from '../../lib/schema.js';
import { runSummarySchema } from '../run/summary.js';

export const ALERT_TOPICS = [
  'production_launch',
  'failure',
  'override',
  'unknown_launch',
  'bypass',
  'pause',
  'rejected_rulebook',
  'checkpoint',
] as const;
export type AlertTopic = (typeof ALERT_TOPICS)[number];

const run = runSummarySchema;

export const alertSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['production_launch', 'failure', 'unknown_launch']), run }),
  ofKind('override', { run, reason: z.string(), passed: strings }),
  ofKind('job_differs', { run, fields: strings }),
  ofKind('bypass', {
    jobs: listOf(z.object({ id: z.number(), url: z.string(), template: z.string(), by: z.string() })),
  }),
  z.object({
    kind: z.enum(['paused', 'resumed']),
    by: z.string(),
    environment: z.string().optional(),
    reason: z.string().optional(),
  }),
  ofKind('rulebook_rejected', { problems: strings, keptVersion: z.number() }),
  ofKind('rulebook_outdated', { host: z.string(), filesVersion: z.number(), keptVersion: z.number() }),
  ofKind('rulebook_contested', { versions: listOf(z.number()), keptVersion: z.number() }),
  ofKind('chat_moved', { from: z.number(), to: z.number() }),
  ofKind('polling_conflict', {}),
  ofKind('webhook_in_the_way', {}),
  ofKind('webhook_restored', {}),
  ofKind('checkpoint', { line: z.string() }),
]);
/** News for people other than the requester. */
export type Alert = Parsed<typeof alertSchema>;
