import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';

export const LACKS = [
  'failed', // their latest run with these variables failed, was stopped, or has no known result
  'partial', // they are done only in a run that vouches for nothing
  'too_old',
  'not_run',
  'running', // any of the above, but a run is under way there
] as const;

const hostLackSchema = z.object({ why: z.enum(LACKS), hosts: strings, more: z.number() });
/** Hosts of the source environment that stand in a promotion's way. `more`: how many are left off the list. */
export type HostLack = Parsed<typeof hostLackSchema>;

export const lackSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['never_ran', 'too_old']) }),
  z.object({ kind: z.literal('hosts'), lacks: listOf(hostLackSchema) }),
  /** `no_hosts`: a target has no enabled host in the source's inventory. */
  z.object({ kind: z.enum(['unread', 'no_hosts']), inventory: z.string() }),
]);
/** What a promotion lacks. */
export type Lack = Parsed<typeof lackSchema>;

/** What past runs in the source environment prove. It is logged, so it stays small however many hosts there are. */
export type Promotion =
  | { readonly lack: Lack }
  | {
      /** When the oldest run that it rests on was launched. */
      readonly passedAt: number;
      /** Those that the runs had, newest first. */
      readonly commits: readonly string[];
      /** The newest run's commit, if that run had the project and branch which this one would have. */
      readonly pinnable?: string;
    };

/** Git's, in SHA-1 or SHA-256. A Subversion project has numbers, and a manual one nothing. */
export const FULL_COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** The commit that a plan launches. `others`: those at which some of the hosts passed instead. */
export const pinSchema = z.object({ commit: z.string(), from: z.string(), others: strings });
export type Pin = Parsed<typeof pinSchema>;

/** The commits with which a job's own is compared. */
export const passedCommitsSchema = z.object({ from: z.string(), commits: strings });
export type PassedCommits = Parsed<typeof passedCommitsSchema>;

/** Where a job's playbook comes from. A blank branch is the project's own. */
export const codeSourceSchema = z.object({ project: z.number(), branch: z.string() });
export type CodeSource = Parsed<typeof codeSourceSchema>;

export const targetHostsSchema = z.record(z.string(), strings);
/** The enabled hosts of targets in one environment, under their AWX groups, which outlast a target's name. */
export type TargetHosts = Parsed<typeof targetHostsSchema>;

/** In `TargetHosts`, the `also_limit` hosts of a playbook that has no targets. No group bears this name. */
export const NO_GROUP = '';
