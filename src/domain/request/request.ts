export type VarValue = string | number | boolean | readonly string[];
export type Vars = Readonly<Record<string, VarValue>>;
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** What was asked for. Every name is a free string: only the policy says whether it exists or is allowed. */
export interface RunRequest {
  readonly playbook: string;
  readonly environment?: string;
  /** Names of targets and of hosts. */
  readonly targets: readonly string[];
  /** Names of targets and of hosts to leave out. */
  readonly except: readonly string[];
  /** Values as text. A list is comma-separated, and a boolean is `true` or `false`. */
  readonly vars: readonly { readonly name: string; readonly value: string }[];
  readonly checkMode: boolean;
  readonly ticket?: string;
  /** With `remind`, as always in production, that time brings a fresh card and not a launch. */
  readonly later?: { readonly at: number; readonly remind: boolean };
  /** The reason given with /breakglass. No reader of text sets this. */
  readonly breakGlass?: string;
}

/** The person's own words that gave the environment and the hosts, for the card. */
export interface Evidence {
  readonly environment?: string;
  readonly hosts?: string;
}

export type Missing =
  | { readonly what: 'playbook' }
  | { readonly what: 'environment'; readonly choices: readonly string[] }
  | { readonly what: 'target'; readonly choices: readonly string[] }
  | { readonly what: 'var'; readonly name: string; readonly expected: Expectation }
  | { readonly what: 'ticket'; readonly pattern: string };

/** A variable goes by its own name. */
export function nameOfMissing(missing: Missing): string {
  return missing.what === 'var' ? missing.name : missing.what;
}

export type VarType = 'str' | 'int' | 'float' | 'bool' | 'list';

/** What a variable takes, for questions and refusals. */
export interface Expectation {
  readonly type: VarType;
  readonly choices?: readonly string[];
  readonly pattern?: string;
  readonly min?: number;
  readonly max?: number;
}
