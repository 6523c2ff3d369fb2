import { z } from 'zod';
import type { Mask } from '../../domain/mask.js';
import type { Expectation, VarValue } from '../../domain/request/request.js';
import { whyNameRefused } from '../../rulebook/compile/variable-rules.js';
import { quote } from '../../rulebook/problem.js';
import type { Variable } from '../../rulebook/rulebook.js';
import { text } from '../../rulebook/schema/scalars.js';
import { isInert, readValue } from '../../rulebook/value.js';
import { scalar } from './loose.js';
import type { ImportedVariable } from './read-variables.js';

export interface DraftVariable extends Expectation {
  readonly description?: string;
  readonly required?: true;
  readonly default?: VarValue;
}

const DESCRIPTION_LENGTH = 200;
const defaultText = z.union([
  scalar,
  z.array(scalar.refine((item) => !item.includes(','))).transform((items) => items.join(',')),
]);

/** The variable, or why a catalog may not hold it. Notes name what is left out, and quote no possible secret. */
export function draftVariable(imported: ImportedVariable, mask: Mask, notes: string[]): DraftVariable | string {
  const { name, type, required } = imported;
  if (type === 'secret')
    return `${quote(name)} is a password, and chat is no place for one. Keep it in an AWX credential.`;
  const refusal = whyNameRefused(name, type === 'bool');
  if (refusal !== undefined) return refusal;
  if (typeof type === 'object')
    return `${quote(name)} has the type ${quote(type.foreign)}, which a catalog lacks. Set it in AWX or in "fixed_vars".`;

  const hasSaneBounds = (imported.min ?? -Infinity) <= (imported.max ?? Infinity);
  const { min, max } = hasSaneBounds ? imported : { min: undefined, max: undefined };
  if (!hasSaneBounds) notes.push(`The bounds of ${quote(name)} are left out: its minimum is above its maximum.`);
  const unlisted: Variable = { name, phrases: [], required, expected: { type, min, max } };
  const choices =
    type === 'bool' ? undefined : imported.choices && usableChoices(imported.choices, unlisted, mask, notes);
  if (choices?.length === 0) return `${quote(name)} has no choice that a catalog may hold.`;
  if (!choices && (type === 'str' || type === 'list'))
    return `${quote(name)} is free text. Add it to "vars" as a ${type} with a "pattern" or "choices".`;

  const variable: Variable = {
    ...unlisted,
    expected: { ...unlisted.expected, choices },
    choices: choices && new Map(choices.map((choice) => [choice, []])),
  };
  return {
    type,
    description: draftDescription(imported.description, mask),
    required: required || undefined,
    choices,
    min,
    max,
    default: usableDefault(imported.default, variable, notes),
  };
}

/** One line that a catalog accepts, or nothing. */
export function draftDescription(given: string | undefined, mask: Mask): string | undefined {
  const line = mask(given?.slice(0, 10 * DESCRIPTION_LENGTH) ?? '')
    .replace(/\s+/g, ' ')
    .trim();
  const cut = line.length > DESCRIPTION_LENGTH ? `${line.slice(0, DESCRIPTION_LENGTH).replace(/ \S*$/, '')}…` : line;
  return cut !== '' && isInert(cut) ? cut : undefined;
}

function usableChoices(choices: readonly string[], unlisted: Variable, mask: Mask, notes: string[]): string[] {
  const all = [...new Set(choices)];
  const isUsable = (choice: string): boolean =>
    text.safeParse(choice).success &&
    mask(choice) === choice &&
    readValue(unlisted, choice) !== undefined &&
    (unlisted.expected.type !== 'list' || (!choice.includes(',') && choice === choice.trim()));
  const unusable = all.filter((choice) => !isUsable(choice));
  if (unusable.length > 0) {
    const named = unusable.map((choice) => quote(mask(choice))).join(', ');
    notes.push(`Not carried over: choices of ${quote(unlisted.name)} that a catalog may not hold: ${named}.`);
  }
  return all.filter(isUsable);
}

function usableDefault(given: unknown, variable: Variable, notes: string[]): VarValue | undefined {
  const spelled = defaultText.safeParse(given ?? '').data;
  if (spelled === '') return undefined;
  const value = spelled === undefined ? undefined : readValue(variable, spelled);
  if (value === undefined)
    notes.push(`Not carried over: the default of ${quote(variable.name)}, which is Jinja or no valid answer.`);
  return value;
}
