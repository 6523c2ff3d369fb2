import { z } from 'zod';
import { laterSchema, runRequestSchema, type RunRequest } from './request.js';

/** A reading as the audit log keeps it: the keys of the model's answer, whoever did the reading. */
export function intentOf(request: RunRequest | undefined): Record<string, unknown> {
  if (!request) return { action: 'none' };
  const { playbook, environment = '', targets, except, vars, checkMode, ticket, later, breakGlass } = request;
  const scope = { environment, targets, except };
  return {
    action: 'run',
    playbook_alias: playbook,
    target_scope: scope,
    extra_vars: vars,
    check_mode: checkMode,
    ticket,
    later,
    break_glass: breakGlass,
    exact_hosts: request.exactHosts,
    left_out: request.leftOut,
  };
}

const loggedIntent = z.object({
  action: z.literal('run'),
  playbook_alias: z.string(),
  target_scope: z.object({ environment: z.string(), targets: z.array(z.string()), except: z.array(z.string()) }),
  extra_vars: runRequestSchema.shape.vars,
  check_mode: z.boolean(),
  ticket: z.string().optional(),
  later: laterSchema.optional(),
  break_glass: z.string().optional(),
  exact_hosts: runRequestSchema.shape.exactHosts,
  left_out: runRequestSchema.shape.leftOut,
});

/** The inverse of `intentOf`. Undefined where nothing was asked for, or the text has been erased. */
export function requestOf(intent: unknown): RunRequest | undefined {
  const { data } = loggedIntent.safeParse(intent);
  if (!data) return undefined;
  const { target_scope: scope, ticket, later } = data;
  return {
    playbook: data.playbook_alias,
    ...scope,
    environment: scope.environment || undefined,
    vars: data.extra_vars,
    checkMode: data.check_mode,
    ticket,
    later,
    breakGlass: data.break_glass,
    exactHosts: data.exact_hosts,
    leftOut: data.left_out,
  };
}
