import type { Rulebook } from '../rulebook/rulebook.js';
import type { Fault, Interception } from './faults.js';
import type { Launch } from './job-routes.js';
import type { Ending, Jobs, Launcher } from './jobs.js';
import type { JobSettings } from './launch.js';
import type { SandboxInventory, SandboxTemplate, Site } from './site.js';

export interface SandboxOptions {
  readonly rulebook: Rulebook;
  /** 0 takes any free port. */
  readonly port: number;
  /** Without it, a job runs until `finish`. */
  readonly jobSeconds?: number | undefined;
  /** About 200 by default. */
  readonly hostCount?: number;
  /** By default, as in AWX, a template's jobs wait for one another. */
  readonly allowSimultaneous?: boolean;
}

/** A simulated AWX. Its templates and inventories may be edited at any time. */
export interface Sandbox extends Site {
  readonly url: string;
  /** The latest 10,000 at least. The path has its query. */
  readonly requests: { readonly method: string; readonly path: string }[];
  /** The latest 10,000 at least. */
  readonly launches: Launch[];
  /** Every job, with `stayPending` and `start`, `hideNew` and `reveal`, and `deliverResults`. */
  readonly jobs: Jobs;
  template(name: string): SandboxTemplate;
  inventory(name: string): SandboxInventory;
  addHost(inventory: string, host: string, ...groups: string[]): void;
  finish(jobId: number, ending?: Ending): void;
  deleteJob(jobId: number): void;
  /** A launch that bypasses the bot, by a user's name or in full. Returns the job's id. */
  launchAs(launcher: string | Launcher, template: string, settings?: Partial<JobSettings>): number;
  intercept(fault: Fault): Interception;
  /** Refuses connections until `up`. Jobs go on meanwhile. */
  down(): Promise<void>;
  up(): Promise<void>;
  close(): Promise<void>;
}
