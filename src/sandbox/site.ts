import type { SurveyQuestion } from '../domain/run/awx-facts.js';

/** The account that every token belongs to. */
export const BOT = { id: 2, name: 'bot', type: 'user' } as const;
export const ORGANIZATION = 'Ops';
/** Of every branch, until a template says otherwise. */
export const FIRST_COMMIT = '5f3c1a9e7b2d4c6f8a0e1d3b5c7a9f2e4d6b8c0a';

/** How a user holds a role. AWX lists `unexplained` with no role at all, and answers 500 for `custom_role`. */
export type Access = 'execute' | 'use' | 'admin' | 'read' | 'unexplained' | 'custom_role';

export interface SandboxQuestion extends Omit<SurveyQuestion, 'choices'> {
  /** A list, or one string of lines. */
  readonly choices?: string | SurveyQuestion['choices'];
}

/** For each field of a launch, the template's setting that lets a launch give it. */
export const SWITCHES = {
  inventory: 'ask_inventory_on_launch',
  limit: 'ask_limit_on_launch',
  job_type: 'ask_job_type_on_launch',
  job_tags: 'ask_tags_on_launch',
  skip_tags: 'ask_skip_tags_on_launch',
  scm_branch: 'ask_scm_branch_on_launch',
  diff_mode: 'ask_diff_mode_on_launch',
} as const;

/** Fields in snake case are AWX's own, and are served as they are. */
export interface SandboxTemplate extends Record<(typeof SWITCHES)[keyof typeof SWITCHES], boolean> {
  id: number;
  name: string;
  description: string;
  project: number;
  playbook: string;
  inventory: number | null;
  limit: string;
  job_type: string;
  job_tags: string;
  skip_tags: string;
  scm_branch: string;
  start_at_task?: string;
  diff_mode: boolean;
  /** JSON or YAML text. */
  extra_vars: string;
  ask_variables_on_launch: boolean;
  survey_enabled: boolean;
  job_slice_count: number;
  allow_simultaneous: boolean;
  organization: string;
  survey: SandboxQuestion[];
  credentials: number[];
  passwordsNeeded: string[];
  workflow: boolean;
  /** The newest commit on its branch. */
  commit?: string;
  /** The playbook takes its hosts from this variable. */
  hostsVar?: string;
  /** By user name. The bot needs more than `read` to launch, and sees nothing without an entry. */
  access: Map<string, Access>;
}

export interface SandboxInventory {
  id: number;
  name: string;
  organization: string;
  /** `all` holds the ungrouped hosts. */
  groups: Map<string, { hosts: string[]; children: string[] }>;
  disabled: Set<string>;
  /** By host. */
  hostVars: Map<string, object>;
  access: Map<string, Access>;
}

/** All that an administrator can edit. A second entry with the same `name` makes that name ambiguous. */
export interface Site {
  readonly templates: Map<string, SandboxTemplate>;
  readonly inventories: Map<string, SandboxInventory>;
}

export function byId<T extends { id: number }>(things: ReadonlyMap<string, T>, id: number | null): T | undefined {
  return [...things.values()].find((thing) => thing.id === id);
}

/** Whether the bot may launch a template, or name an inventory in a launch. */
export function botMayUse({ access }: { access: ReadonlyMap<string, Access> }): boolean {
  return (access.get(BOT.name) ?? 'read') !== 'read';
}

export function ensureGroup(inventory: SandboxInventory, name: string): { hosts: string[]; children: string[] } {
  const group = inventory.groups.get(name) ?? { hosts: [], children: [] };
  inventory.groups.set(name, group);
  return group;
}
