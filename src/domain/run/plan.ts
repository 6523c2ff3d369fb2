import type { Json, Vars } from '../request/request.js';
import type { LaunchBody } from './awx-facts.js';

export type LaunchOptions = Readonly<Partial<Record<'job_tags' | 'skip_tags' | 'scm_branch', string>>>;

/** Exactly what will run. A yes or an approval is given to its digest. */
export interface PlanSpec {
  readonly person: string;
  readonly playbook: string;
  readonly environment: string;
  readonly production: boolean;
  readonly template: { readonly id: number; readonly name: string; readonly fingerprint: string };
  readonly inventory: { readonly id: number; readonly name: string };
  /** Sorted full names. Empty only with `alsoLimit`. */
  readonly hosts: readonly string[];
  readonly alsoLimit: readonly string[];
  /** The catalog's variables, as chosen or by default. */
  readonly vars: Vars;
  readonly fixedVars: Readonly<Record<string, Json>>;
  readonly launch: LaunchOptions;
  readonly checkMode: boolean;
  readonly readOnly: boolean;
  /** All of the above in the template's own spelling. */
  readonly body: LaunchBody;
}

/** The hosts that a run keeps from others. `localhost` is a fresh machine for every job. */
export function lockedHosts({
  hosts,
  alsoLimit,
  readOnly,
}: Pick<PlanSpec, 'hosts' | 'alsoLimit' | 'readOnly'>): string[] {
  return readOnly ? [] : [...hosts, ...alsoLimit.filter((host) => host !== 'localhost')];
}
