import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';
import { planSpecSchema } from './plan.js';
import { runBaseSchema, runJobSchema, runStateSchema, type Run } from './run.js';

export const runSummarySchema = z.object({
  ...runBaseSchema.pick({ id: true, requestId: true, person: true, program: true, createdAt: true }).shape,
  ...planSpecSchema.pick({ playbook: true, environment: true, production: true, vars: true, checkMode: true }).shape,
  hostCount: z.number(),
  state: runStateSchema,
  startsAt: z.number().optional(),
  job: runJobSchema.partial({ status: true }).optional(),
});
/** A run, as one line of a list or of a short notice. People know it by its request's id, which the audit log shares. */
export type RunSummary = Parsed<typeof runSummarySchema>;

export function summarizeRun(run: Run): RunSummary {
  const { plan, later } = run;
  return runSummarySchema.parse({ ...run, ...plan, hostCount: plan.hosts.length, startsAt: later?.at });
}
