import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';
import type { HostHolder } from '../request/refusal.js';
import type { Promotion } from './promotion.js';

/** With no `environment`, everything is paused. */
export const pauseSchema = z.object({ environment: z.string().optional(), by: z.string(), at: z.number() });
export type Pause = Parsed<typeof pauseSchema>;

/** What a decision needs to know from the database. */
export interface StoredFacts {
  /** When this person's launches under the same rate limit began. */
  readonly recentLaunches: readonly number[];
  readonly holders: readonly HostHolder[];
  readonly pauses: readonly Pause[];
  /** Absent where the playbook needs none. */
  readonly promotion?: Promotion;
  readonly scheduledRuns: number;
}

/** A launch, under the names that the rulebook had then and the ids that AWX had. */
export interface PastLaunch {
  readonly at: number;
  readonly rateKey: string;
  readonly environment: string;
  readonly inventoryId: number;
  readonly templateId: number;
}
