import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';

export const varValueSchema = z.union([z.string(), z.number(), z.boolean(), strings]);
export type VarValue = z.output<typeof varValueSchema>;

export const varsSchema = z.record(z.string(), varValueSchema);
export type Vars = Parsed<typeof varsSchema>;

/** With `remind`, as always in production, that time brings a fresh card and not a launch. */
export const laterSchema = z.object({ at: z.number(), remind: z.boolean() });

export const runRequestSchema = z.object({
  playbook: z.string(),
  environment: z.string().optional(),
  /** Names of targets and of hosts. */
  targets: strings,
  /** Names of targets and of hosts to leave out. */
  except: strings,
  /** The only hosts to run on, by exact names that are never read as targets. Only a button sets this. */
  exactHosts: strings.optional(),
  /** Hosts that cannot be sent to AWX, by their exact names. Only the button under their refusal sets this. */
  leftOut: strings.optional(),
  /** Values as text. A list is comma-separated, and a boolean is `true` or `false`. */
  vars: listOf(z.object({ name: z.string(), value: z.string() })),
  checkMode: z.boolean(),
  ticket: z.string().optional(),
  later: laterSchema.optional(),
  /** The reason given with /breakglass. No reader of text sets this. */
  breakGlass: z.string().optional(),
});
/** What was asked for. Every name is a free string: only the policy says whether it exists or is allowed. */
export type RunRequest = Parsed<typeof runRequestSchema>;

export const evidenceSchema = z.object({
  environment: z.string().optional(),
  hosts: z.string().optional(),
  amounts: z.string().optional(),
});
/** The person's own words that gave the environment, the hosts and any amount in another unit, for the card. */
export type Evidence = Parsed<typeof evidenceSchema>;

export const expectationSchema = z.object({
  type: z.enum(['str', 'int', 'float', 'bool', 'list']),
  choices: strings.optional(),
  pattern: z.string().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
});
/** What a variable takes, for questions and refusals. */
export type Expectation = Parsed<typeof expectationSchema>;
export type VarType = Expectation['type'];

export const missingSchema = z.discriminatedUnion('what', [
  z.object({ what: z.literal('playbook') }),
  z.object({ what: z.literal('environment'), choices: strings }),
  z.object({ what: z.literal('target'), choices: strings }),
  z.object({ what: z.literal('var'), name: z.string(), expected: expectationSchema }),
  z.object({ what: z.literal('ticket'), pattern: z.string() }),
]);
export type Missing = Parsed<typeof missingSchema>;

/** A variable goes by its own name. */
export function nameOfMissing(missing: Missing): string {
  return missing.what === 'var' ? missing.name : missing.what;
}
