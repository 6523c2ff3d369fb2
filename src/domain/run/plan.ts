import { z } from 'zod';
import { jsonObject, strings, type Parsed } from '../../lib/schema.js';
import { varsSchema } from '../request/request.js';
import { pinSchema } from './promotion.js';

const launchOptionsSchema = z.object({ job_tags: z.string(), skip_tags: z.string(), scm_branch: z.string() }).partial();
export type LaunchOptions = Parsed<typeof launchOptionsSchema>;

export const launchBodySchema = z.object({
  inventory: z.number(),
  job_type: z.enum(['run', 'check']),
  limit: z.string().optional(),
  diff_mode: z.boolean().optional(),
  ...launchOptionsSchema.shape,
  extra_vars: jsonObject.optional(),
});
/** The body of AWX's launch call. */
export type LaunchBody = Parsed<typeof launchBodySchema>;

export const planSpecSchema = z.object({
  person: z.string(),
  playbook: z.string(),
  environment: z.string(),
  production: z.boolean(),
  template: z.object({ id: z.number(), name: z.string(), fingerprint: z.string() }),
  inventory: z.object({ id: z.number(), name: z.string() }),
  /** Sorted full names. Empty only with `alsoLimit`. */
  hosts: strings,
  alsoLimit: strings,
  /** The catalog's variables, as chosen or by default. */
  vars: varsSchema,
  fixedVars: jsonObject,
  launch: launchOptionsSchema,
  pin: pinSchema.optional(),
  checkMode: z.boolean(),
  readOnly: z.boolean(),
  /** All of the above in the template's own spelling. */
  body: launchBodySchema,
});
/** Exactly what will run. A yes or an approval is given to its digest. */
export type PlanSpec = Parsed<typeof planSpecSchema>;

/** The hosts that a run keeps from others. `localhost` is a fresh machine for every job. */
export function lockedHosts({
  hosts,
  alsoLimit,
  readOnly,
}: Pick<PlanSpec, 'hosts' | 'alsoLimit' | 'readOnly'>): string[] {
  return readOnly ? [] : [...hosts, ...alsoLimit.filter((host) => host !== 'localhost')];
}
