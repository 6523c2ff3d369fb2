import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';
import { lackSchema } from '../run/promotion.js';
import { expectationSchema, missingSchema } from './request.js';

export const RIGHTS = ['approve', 'cancel', 'pause', 'resume', 'audit', 'operate', 'break-glass'] as const;
export type Right = (typeof RIGHTS)[number];

export const LAUNCH_FIELDS = ['inventory', 'job_type', 'limit', 'job_tags', 'skip_tags', 'scm_branch'] as const;
export type LaunchField = (typeof LAUNCH_FIELDS)[number];

export const awxTroubleSchema = z.enum(['down', 'token_rejected', 'forbidden', 'bad_reply']);
export type AwxTrouble = Parsed<typeof awxTroubleSchema>;

const mismatchSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.enum(['template_missing', 'template_ambiguous', 'workflow', 'cannot_start', 'sliced', 'needs_passwords']),
  }),
  z.object({
    kind: z.enum([
      'inventory_missing',
      'inventory_ambiguous',
      'inventory_not_usable',
      'production_unread',
      'limit_matches_nothing',
    ]),
    inventory: z.string(),
  }),
  z.object({ kind: z.literal('field_ignored'), field: z.enum(LAUNCH_FIELDS) }),
  z.object({ kind: z.enum(['var_ignored', 'survey_needs', 'survey_refuses']), name: z.string() }),
]);
/** Why AWX would not run the plan as shown. Each has one AWX setting, or one catalog key, as its remedy. */
export type Mismatch = Parsed<typeof mismatchSchema>;

const targetProblemSchema = z.enum([
  'pattern', // `all`, or pattern characters
  'other_target', // a target that the playbook does not list
  'unknown_host', // no such host within the playbook's targets
  'ambiguous_host', // a short name of several hosts, which `allowed` lists
  'unsafe_host', // a host whose name AWX would read as a pattern or a group
  'always_included', // an exception for a host that `also_limit` would put back
  'mixed', // targets and hosts named together, where one would be dropped
]);
export type TargetProblem = Parsed<typeof targetProblemSchema>;

const hostHolderSchema = z.object({
  requestId: z.string(),
  person: z.string(),
  playbook: z.string(),
  jobId: z.number().optional(),
  /** Where it was asked for. */
  chat: z.number().optional(),
  /** Those of the wanted hosts that this run holds. */
  hosts: strings,
});
export type HostHolder = Parsed<typeof hostHolderSchema>;

function refusal<const Code extends string, Details extends z.ZodRawShape>(
  code: Code,
  details: Details,
): z.ZodObject<{ code: z.ZodLiteral<Code> } & Details> {
  return z.object({ code: z.literal(code), ...details });
}

export const refusalSchema = z.discriminatedUnion('code', [
  refusal('unknown_user', { userId: z.number().optional(), chatId: z.number().optional() }),
  refusal('chat_not_allowed', { userId: z.number(), chatId: z.number() }),
  refusal('access_expired', { since: z.number() }),
  refusal('right_missing', { right: z.enum(RIGHTS) }),
  refusal('unknown_playbook', { name: z.string(), nearest: strings }),
  refusal('playbook_not_allowed', { playbook: z.string(), roles: strings }),
  refusal('awx_role_missing', { why: z.enum(['no_user_name', 'no', 'cannot_tell']), template: z.string() }),
  refusal('unknown_environment', { name: z.string(), allowed: strings }),
  refusal('environment_not_allowed', { environment: z.string(), allowed: strings }),
  refusal('environment_forbidden', { environment: z.string(), roles: strings, allowed: strings }),
  refusal('target_not_allowed', {
    name: z.string(),
    why: targetProblemSchema,
    allowed: strings,
    nearest: strings.optional(),
  }),
  /** `more`: how many are left off the list. */
  refusal('production_host', { hosts: strings, more: z.number().optional() }),
  refusal('no_hosts', { inventory: z.string(), groups: strings }),
  /** `longNames`: it is their names that do not fit. */
  refusal('too_many_hosts', { count: z.number(), max: z.number(), longNames: z.boolean().optional() }),
  refusal('unknown_var', { name: z.string(), allowed: strings }),
  refusal('invalid_var', {
    name: z.string(),
    value: z.string(),
    /** The last two come only from programs: another JSON type than the variable's, and a comma inside a list's item. */
    why: z.enum(['value', 'repeated', 'json_type', 'comma']),
    expected: expectationSchema,
  }),
  refusal('invalid_ticket', { ticket: z.string(), pattern: z.string() }),
  refusal('invalid_time', { why: z.enum(['past', 'too_far', 'too_many']) }),
  refusal('rate_limited', { limit: z.number(), windowMs: z.number(), retryAt: z.number() }),
  refusal('frozen', { reason: z.string(), until: z.number() }),
  /** `gone`: the paused environment has left the rulebook. */
  refusal('paused', { by: z.string(), environment: z.string().optional(), gone: z.boolean().optional() }),
  refusal('hosts_busy', { holders: listOf(hostHolderSchema) }),
  /** Release 0.1.0 stored only `from`. `remedy`: a run there would mend it, which they may `run` or must `ask` for. */
  refusal('not_promoted', {
    from: z.string(),
    lack: lackSchema.optional(),
    withinMs: z.number().optional(),
    remedy: z.enum(['run', 'ask']).optional(),
  }),
  refusal('not_approved', { needed: z.number() }),
  refusal('too_few_approvers', { needed: z.number(), approvers: strings, roles: strings }),
  refusal('not_an_approver', { environment: z.string(), roles: strings }),
  refusal('template_mismatch', { template: z.string(), problems: listOf(mismatchSchema) }),
  refusal('rulebook_contested', { version: z.number() }),
  refusal('plan_changed', {}),
  refusal('awx_unavailable', { why: awxTroubleSchema }),
  // Only a program's request can meet the rest.
  refusal('outside_token', { what: z.enum(['playbook', 'environment']), allowed: strings }),
  refusal('too_many_cards', { max: z.number() }),
  refusal('incomplete_request', { missing: listOf(missingSchema) }),
  refusal('token_ended', {}),
  refusal('no_chat', {}),
  refusal('secret_in_request', {}),
  refusal('key_reused', {}),
]);
/** A refusal is data; `wording` finds the words. */
export type Refusal = Parsed<typeof refusalSchema>;

export type ReasonCode = Refusal['code'];
export const REASON_CODES = refusalSchema.options.map(({ shape }) => shape.code.value);

/** All that break-glass may pass. */
export const PASSABLE: readonly ReasonCode[] = ['frozen', 'rate_limited', 'not_promoted', 'not_approved', 'hosts_busy'];

export function codesOf(refusals: readonly Refusal[]): ReasonCode[] {
  return [...new Set(refusals.map(({ code }) => code))];
}

const MOST_ALIKE = 5;

/** A few of each code, so that a thousand unknown hosts cannot push another reason out of sight. */
export function firstOfEachCode(refusals: readonly Refusal[]): Refusal[] {
  const seen = new Map<string, number>();
  return refusals.filter(({ code }) => {
    const alike = (seen.get(code) ?? 0) + 1;
    seen.set(code, alike);
    return alike <= MOST_ALIKE;
  });
}

/** The hosts that cannot be sent to AWX, if the request has no other fault. */
export function hostsToLeaveOut(refusals: readonly Refusal[]): string[] | undefined {
  const hosts = refusals.flatMap((each) =>
    each.code === 'target_not_allowed' && each.why === 'unsafe_host' ? each.name : [],
  );
  return hosts.length === refusals.length ? hosts : undefined;
}
