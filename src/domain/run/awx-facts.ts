import type { Json } from '../../lib/schema.js';
import type { LaunchField } from '../request/refusal.js';
import type { HostAddresses } from './machine.js';
import type { Preset } from './preset.js';

/** AWX compares an answer with the choice as it is stored, so `"1"` is not `1`. */
export type Choice = string | number | boolean;

export interface SurveyQuestion {
  readonly variable: string;
  readonly type: 'text' | 'textarea' | 'password' | 'integer' | 'float' | 'multiplechoice' | 'multiselect';
  readonly required: boolean;
  /** Empty unless the type has choices. */
  readonly choices: readonly Choice[];
  readonly min?: number;
  readonly max?: number;
  /** Absent for a password, and where AWX says `""`. */
  readonly default?: Json;
}

export interface Template {
  readonly id: number;
  readonly name: string;
  /** Absent once its project has been deleted. */
  readonly project?: number;
  readonly canStart: boolean;
  readonly sliced: boolean;
  readonly needsPasswords: boolean;
  /** What a launch may set. AWX silently drops the rest. */
  readonly asks: Readonly<Record<LaunchField | 'diff_mode' | 'extra_vars', boolean>>;
  /** What applies where a launch sets nothing. */
  readonly own: Readonly<Record<Exclude<LaunchField, 'inventory'>, string>> & { readonly inventory: number | null };
  /** The template's own variables. They may be secrets, so they are only compared. */
  readonly ownVars: Readonly<Record<string, Json>>;
  /** Empty when the survey is switched off. */
  readonly survey: readonly SurveyQuestion[];
  /** Not yet masked. */
  readonly presets: readonly Preset[];
  /**
   * A digest of all else that decides what runs: project, playbook, branch, tags, variables, credentials, survey.
   * A weak password could be guessed from it, so it is stored only salted.
   */
  readonly fingerprint: string;
}

export interface Inventory {
  readonly id: number;
  readonly name: string;
  /** Whether our account may name it in a launch. */
  readonly usable: boolean;
  /** Every group but `all`, with the enabled hosts of it and of its descendants. */
  readonly groups: ReadonlyMap<string, ReadonlySet<string>>;
  /** Lower-case full and short names to the hosts that bear them. */
  readonly hostsByName: ReadonlyMap<string, readonly string[]>;
  readonly addresses: HostAddresses;
}

/** An inventory's hosts, with the disabled ones: a production host that is switched off is still production. */
export type Census = Pick<Inventory, 'groups' | 'addresses'>;

/** The result of a look-up by name. AWX hides what we hold no role on, so that is `missing` too. */
export type Found<T, Otherwise extends string = never> = T | 'missing' | 'ambiguous' | Otherwise;

export type RoleAnswer = 'yes' | 'no' | 'cannot_tell';
