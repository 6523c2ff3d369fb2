import type { AlertTopic } from '../domain/chat/alert.js';
import type { Language, Localized } from '../domain/chat/language.js';
import type { Right } from '../domain/request/refusal.js';
import type { Expectation, VarValue } from '../domain/request/request.js';
import type { LaunchOptions } from '../domain/run/plan.js';
import type { Json } from '../lib/schema.js';

/** A rulebook's files: the text of each, by its path under the rulebook's folder. */
export type RulebookFiles = Readonly<Record<string, string>>;

/** A valid rulebook, with every reference and override resolved. */
export interface Rulebook {
  readonly playbooks: ReadonlyMap<string, Playbook>;
  readonly environments: ReadonlyMap<string, Environment>;
  readonly targets: ReadonlyMap<string, Target>;
  readonly roles: ReadonlyMap<string, ReadonlySet<Right>>;
  readonly people: ReadonlyMap<string, Person>;
  readonly peopleByTelegram: ReadonlyMap<number, Person>;
  /** The names of the listed groups, by their Telegram id. */
  readonly chats: ReadonlyMap<number, string>;
  readonly settings: RulebookSettings;
}

/** Matches whole values, in linear time. */
export interface Pattern {
  readonly source: string;
  matches(value: string): boolean;
}

export interface Environment {
  readonly name: string;
  readonly phrases: readonly string[];
  readonly production: boolean;
  readonly inventory: string;
  readonly group?: string;
  /** Outside production: the groups of this same inventory whose hosts are production. */
  readonly productionGroups: readonly string[];
  /** Its hosts are in no other inventory, whatever their names and addresses. */
  readonly isolated: boolean;
  /** Outside production: the other inventories that hold production hosts. With no `groups`, all of their hosts are. */
  readonly productionElsewhere: readonly { readonly inventory: string; readonly groups?: readonly string[] }[];
  readonly roles: readonly string[];
  readonly guards: Guards;
}

export interface Guards {
  /** Launches with the same `key` share the limit. */
  readonly rateLimit?: { readonly key: string; readonly limit: number; readonly windowMs: number };
  readonly maxHosts?: number;
  readonly approvals: number;
  /** The roles that may approve. An approver also needs the right. */
  readonly approvers: readonly string[];
  readonly promoteFrom?: string;
  readonly promoteWithinMs: number;
  readonly freezes: readonly Freeze[];
  readonly ticket?: Pattern;
}

export type Freeze = { readonly from: number; readonly until: number; readonly reason: string } & (
  | { readonly kind: 'once' }
  /** Minutes on the zone's wall clock, from midnight (daily) or from Monday's midnight (weekly). It may wrap. */
  | { readonly kind: 'daily' | 'weekly'; readonly timezone: string }
);

export interface Target {
  readonly name: string;
  readonly phrases: readonly string[];
  /** Its AWX group, by environment. */
  readonly groups: ReadonlyMap<string, string>;
}

export interface Variable {
  readonly name: string;
  readonly description?: Localized;
  readonly phrases: readonly string[];
  readonly required: boolean;
  readonly default?: VarValue;
  readonly expected: Expectation;
  /** What a number counts. An amount in another unit is converted. */
  readonly unit?: 'seconds' | 'minutes' | 'hours' | 'days' | 'MB' | 'GB';
  readonly pattern?: Pattern;
  /** The phrases of each choice. */
  readonly choices?: ReadonlyMap<string, readonly string[]>;
}

export interface Playbook {
  readonly alias: string;
  readonly description: Localized;
  readonly phrases: readonly string[];
  readonly targets: readonly string[];
  readonly roles: readonly string[];
  readonly vars: ReadonlyMap<string, Variable>;
  readonly hostsVar?: string;
  readonly readOnly: boolean;
  readonly showOutput: boolean;
  readonly launch: LaunchOptions;
  readonly alsoLimit: readonly string[];
  readonly skipsPlays: boolean;
  /** Where it may run, by the environment's name. */
  readonly placements: ReadonlyMap<string, Placement>;
}

/** A playbook in one environment, with its overrides applied. */
export interface Placement {
  readonly environment: Environment;
  readonly template: string;
  /** The playbook's roles here. A person also needs one of the environment's. */
  readonly roles: readonly string[];
  readonly fixedVars: Readonly<Record<string, Json>>;
  readonly guards: Guards;
}

export interface Person {
  readonly name: string;
  readonly telegram?: number;
  readonly roles: readonly string[];
  readonly rights: ReadonlySet<Right>;
  readonly awx?: string;
  /** The start of their `until` date in the rulebook's time zone. */
  readonly until?: number;
}

export type Recipient =
  'everyone' | { readonly person: string } | { readonly role: string } | { readonly chat: number };

export interface RulebookSettings {
  /** `UTC` unless set. */
  readonly timezone: string;
  /** For alerts, and for people who have not written yet. `en` unless set. */
  readonly language: Language;
  readonly awxRoles: boolean;
  readonly notify: Readonly<Partial<Record<AlertTopic, readonly Recipient[]>>>;
}
