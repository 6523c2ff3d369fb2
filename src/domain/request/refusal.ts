import type { Expectation, Missing } from './request.js';

export const RIGHTS = ['approve', 'cancel', 'pause', 'resume', 'audit', 'operate', 'break-glass'] as const;
export type Right = (typeof RIGHTS)[number];

export type LaunchField = 'inventory' | 'limit' | 'job_type' | 'job_tags' | 'skip_tags' | 'scm_branch';

/** Why AWX would not run the plan as shown. Each has one AWX setting, or one catalog key, as its remedy. */
export type Mismatch =
  | {
      readonly kind:
        'template_missing' | 'template_ambiguous' | 'workflow' | 'cannot_start' | 'sliced' | 'needs_passwords';
    }
  | { readonly kind: 'inventory_missing' | 'inventory_ambiguous' | 'inventory_not_usable'; readonly inventory: string }
  | { readonly kind: 'field_ignored'; readonly field: LaunchField }
  | { readonly kind: 'var_ignored' | 'survey_needs' | 'survey_refuses'; readonly name: string };

export type TargetProblem =
  | 'pattern' // `all`, or pattern characters
  | 'other_target' // a target that the playbook does not list
  | 'unknown_host' // no such host within the playbook's targets
  | 'ambiguous_host' // a short name of several hosts, which `allowed` lists
  | 'unsafe_host' // a host whose name AWX would read as a pattern or a group
  | 'always_included' // an exception for a host that `also_limit` would put back
  | 'mixed'; // targets and hosts named together, where one would be dropped

/** A refusal is data; `wording` finds the words. */
export type Refusal =
  | { readonly code: 'unknown_user'; readonly userId?: number; readonly chatId?: number }
  | { readonly code: 'chat_not_allowed'; readonly userId: number; readonly chatId: number }
  | { readonly code: 'access_expired'; readonly since: number }
  | { readonly code: 'right_missing'; readonly right: Right }
  | { readonly code: 'unknown_playbook'; readonly name: string; readonly nearest: readonly string[] }
  | { readonly code: 'playbook_not_allowed'; readonly playbook: string; readonly roles: readonly string[] }
  | {
      readonly code: 'awx_role_missing';
      readonly why: 'no_user_name' | 'no' | 'cannot_tell';
      readonly template: string;
    }
  | { readonly code: 'unknown_environment'; readonly name: string; readonly allowed: readonly string[] }
  | { readonly code: 'environment_not_allowed'; readonly environment: string; readonly allowed: readonly string[] }
  | {
      readonly code: 'environment_forbidden';
      readonly environment: string;
      readonly roles: readonly string[];
      readonly allowed: readonly string[];
    }
  | {
      readonly code: 'target_not_allowed';
      readonly name: string;
      readonly why: TargetProblem;
      readonly allowed: readonly string[];
    }
  | { readonly code: 'production_host'; readonly hosts: readonly string[] }
  | { readonly code: 'no_hosts'; readonly inventory: string; readonly groups: readonly string[] }
  | { readonly code: 'too_many_hosts'; readonly count: number; readonly max: number }
  | { readonly code: 'unknown_var'; readonly name: string; readonly allowed: readonly string[] }
  | {
      readonly code: 'invalid_var';
      readonly name: string;
      readonly value: string;
      /** The last two come only from programs: another JSON type than the variable's, and a comma inside a list's item. */
      readonly why: 'value' | 'repeated' | 'json_type' | 'comma';
      readonly expected: Expectation;
    }
  | { readonly code: 'invalid_ticket'; readonly ticket: string; readonly pattern: string }
  | { readonly code: 'invalid_time'; readonly why: 'past' | 'too_far' | 'too_many' }
  | { readonly code: 'rate_limited'; readonly limit: number; readonly windowMs: number; readonly retryAt: number }
  | { readonly code: 'frozen'; readonly reason: string; readonly until: number }
  | { readonly code: 'paused'; readonly by: string; readonly environment?: string }
  | { readonly code: 'hosts_busy'; readonly holders: readonly HostHolder[] }
  | { readonly code: 'not_promoted'; readonly from: string }
  | { readonly code: 'not_approved'; readonly needed: number }
  | { readonly code: 'template_mismatch'; readonly template: string; readonly problems: readonly Mismatch[] }
  | { readonly code: 'plan_changed' }
  | { readonly code: 'awx_unavailable'; readonly why: AwxTrouble }
  | ProgramRefusal;

/** Only a program's request can meet these. */
export type ProgramRefusal =
  | {
      readonly code: 'outside_token';
      readonly what: 'playbook' | 'environment';
      readonly allowed: readonly string[];
    }
  | { readonly code: 'too_many_cards'; readonly max: number }
  | { readonly code: 'incomplete_request'; readonly missing: readonly Missing[] }
  | { readonly code: 'token_ended' | 'no_chat' | 'secret_in_request' | 'key_reused' };

export type ReasonCode = Refusal['code'];

export type AwxTrouble = 'down' | 'token_rejected' | 'forbidden' | 'bad_reply';

export interface HostHolder {
  readonly requestId: string;
  readonly person: string;
  readonly playbook: string;
  readonly jobId?: number;
  /** Those of the wanted hosts that this run holds. */
  readonly hosts: readonly string[];
}

/** All that break-glass may pass. */
export const PASSABLE: readonly ReasonCode[] = ['frozen', 'rate_limited', 'not_promoted', 'not_approved', 'hosts_busy'];

export function codesOf(refusals: readonly Refusal[]): ReasonCode[] {
  return [...new Set(refusals.map((refusal) => refusal.code))];
}
