import { z } from 'zod';
import { LIMITS } from '../domain/limits.js';

const name = z.string().min(1).max(255);
const scalar = z.union([z.string().max(LIMITS.messageLength), z.number(), z.boolean()]);
const key = z.string().min(1).max(200);

const request = {
  playbook: name.describe('Its name, exactly as list_playbooks gives it'),
  environment: name.describe("One of the playbook's environments"),
  targets: z
    .array(name)
    .max(LIMITS.hostsInRun)
    .optional()
    .describe("The playbook's targets, or hosts within them; no patterns. May be left out if it has only one target"),
  extra_vars: z
    .record(name, z.union([scalar, z.array(scalar).max(1000)]))
    .refine((vars) => Object.keys(vars).length <= 200, 'Give at most 200 variables')
    .optional()
    .describe('Values by the playbook\'s extra_vars_schema. Quote text, such as "1.10". Never a secret'),
  check_mode: z.boolean().optional().describe('A dry run. It too needs the confirmation'),
  ticket: name.optional().describe('The change ticket, where the environment requires one'),
};

export const listInput = z.strictObject({
  search: z
    .string()
    .max(200)
    .optional()
    .describe("Words that must all be in a playbook's name, description or phrases"),
  cursor: name.optional().describe('The next_cursor of the previous page'),
  limit: z.int().min(1).max(200).default(50),
});

export const checkInput = z.strictObject({
  ...request,
  key: key.optional().describe('Taken so that the arguments of request_run fit here too. A check never uses it up'),
});

export const requestInput = z.strictObject({
  ...request,
  key: key.describe(
    'Your own unique name for this request, such as a UUID. Use it again only to retry the same request',
  ),
});

export const runInput = z.strictObject({
  request_id: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .describe('From the receipt of request_run'),
});
