import type { Mask } from '../domain/mask.js';
import type { Refusal } from '../domain/request/refusal.js';
import type { RunRequest, VarType } from '../domain/request/request.js';
import type { Playbook } from '../rulebook/rulebook.js';
import { hashSecret } from './tokens.js';

type Scalar = string | number | boolean;
type Value = Scalar | Scalar[];

/** A program's request, in the names that it uses. */
export interface RunArguments {
  readonly playbook: string;
  readonly environment: string;
  readonly targets?: readonly string[];
  readonly extra_vars?: Readonly<Record<string, Value>>;
  readonly check_mode?: boolean;
  readonly ticket?: string;
}

/** A string is always taken, and read by the variable's type as it is in chat. */
const NATIVE: Readonly<Record<VarType, string>> = {
  str: 'string',
  list: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
};

export function requestFrom(given: RunArguments): RunRequest {
  const { playbook, environment, targets = [], extra_vars: vars = {}, check_mode: checkMode = false, ticket } = given;
  const asText = Object.entries(vars).map(([name, value]) => ({ name, value: String(value) }));
  return { playbook, environment, targets, except: [], vars: asText, checkMode, ticket };
}

/** Refuses the values that would not survive being turned into a request's text. */
export function alteredValues(playbook: Playbook | undefined, { extra_vars: vars = {} }: RunArguments): Refusal[] {
  return Object.entries(vars).flatMap(([name, value]): Refusal[] => {
    const expected = playbook?.vars.get(name)?.expected;
    if (!expected) return [];
    const isList = expected.type === 'list';
    const items = isList && Array.isArray(value) ? value : [value];
    const refusal = { code: 'invalid_var', name, value: JSON.stringify(value), expected } as const;
    if (items.some((item) => typeof item !== 'string' && typeof item !== NATIVE[expected.type]))
      return [{ ...refusal, why: 'json_type' }];
    return isList && items.some((item) => String(item).includes(',')) ? [{ ...refusal, why: 'comma' }] : [];
  });
}

/**
 * Each string is masked by itself, since JSON's escapes can hide a secret's shape; then the whole, since a name can
 * show its value to be one.
 */
export function maskedJson(value: unknown, mask: Mask): string {
  const maskPart = (_name: string, part: unknown): unknown => {
    if (typeof part === 'string') return mask(part);
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, inner]) => [mask(name), inner]));
  };
  return mask(JSON.stringify(value, maskPart));
}

/** The same for the same request, whatever the order of its targets and variables. */
export function contentHash(given: RunArguments): string {
  const { playbook, environment, targets, checkMode, ticket } = requestFrom(given);
  const vars = Object.entries(given.extra_vars ?? {}).map((entry) => JSON.stringify(entry));
  return hashSecret(JSON.stringify([playbook, environment, targets.toSorted(), vars.toSorted(), checkMode, ticket]));
}
