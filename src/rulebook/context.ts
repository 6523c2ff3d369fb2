import type { Definitions } from './definitions.js';
import type { Patterns } from './pattern.js';

/** What every part of a rulebook is compiled with. */
export interface Context {
  readonly definitions: Definitions;
  readonly patterns: Patterns;
  readonly timezone: string;
}
