import { z } from 'zod';
import type { Mask } from '../../domain/mask.js';
import type { VarType, VarValue } from '../../domain/request/request.js';
import { whyNameRefused } from '../../rulebook/compile/variable-rules.js';
import { quote } from '../../rulebook/problem.js';
import type { Variable } from '../../rulebook/rulebook.js';
import { text } from '../../rulebook/schema/scalars.js';
import { isInert, readValue } from '../../rulebook/value.js';
import { scalar } from './loose.js';
import type { ImportedVariable } from './read-variables.js';

export interface DraftVariable {
  readonly type: VarType;
  readonly description?: string;
  readonly required?: true;
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  readonly default?: VarValue;
}

const DESCRIPTION_LENGTH = 200;
const defaultText = z.union([
  scalar,
  z.array(scalar.refine((item) => !item.includes(','))).transform((items) => items.join(',')),
]);

/** The variable, if a catalog may hold it. A note names all that is left out, and quotes no value that may be secret. */
export function draftVariable(imported: ImportedVariable, mask: Mask, notes: string[]): DraftVariable | undefined {
  const { name, type, required } = imported;
  const leaveOut = (why: string): void => {
    notes.push(`Not carried over: ${why}${required ? ' It is required, so the playbook cannot run without it.' : ''}`);
  };
  const refusal = type === 'secret' ? undefined : whyNameRefused(name, type === 'bool');
  if (refusal !== undefined || type === 'secret' || typeof type === 'object') {
    leaveOut(refusal ?? whyTypeRefused(imported));
    return undefined;
  }

  const hasSaneBounds = (imported.min ?? -Infinity) <= (imported.max ?? Infinity);
  const { min, max } = hasSaneBounds ? imported : { min: undefined, max: undefined };
  if (!hasSaneBounds) notes.push(`The bounds of ${quote(name)} are left out: its minimum is above its maximum.`);
  const unlisted: Variable = { name, phrases: [], required, expected: { type, min, max } };
  const choices = type === 'bool' ? undefined : usableChoices(imported, unlisted, mask, notes);
  if (choices?.length === 0) {
    leaveOut(`${quote(name)} has no choice that a catalog may hold.`);
    return undefined;
  }
  if (!choices && (type === 'str' || type === 'list')) {
    leaveOut(`${quote(name)} is free text. Add it to "vars" as a ${type} with a "pattern" or "choices".`);
    return undefined;
  }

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
    default: usableDefault(imported, variable, notes),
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

function whyTypeRefused({ name, type }: ImportedVariable): string {
  return typeof type === 'object'
    ? `${quote(name)} has the type ${quote(type.foreign)}, which a catalog lacks. Set it in AWX or in "fixed_vars".`
    : `${quote(name)} is a password, and chat is no place for one. Keep it in an AWX credential.`;
}

function usableChoices(
  { name, choices }: ImportedVariable,
  unlisted: Variable,
  mask: Mask,
  notes: string[],
): string[] | undefined {
  if (!choices) return undefined;
  const all = [...new Set(choices)];
  const isUsable = (choice: string): boolean =>
    text.safeParse(choice).success &&
    mask(choice) === choice &&
    readValue(unlisted, choice) !== undefined &&
    (unlisted.expected.type !== 'list' || (!choice.includes(',') && choice === choice.trim()));
  const unusable = all.filter((choice) => !isUsable(choice));
  if (unusable.length > 0) {
    const named = unusable.map((choice) => quote(mask(choice))).join(', ');
    notes.push(`Not carried over: choices of ${quote(name)} that a catalog may not hold: ${named}.`);
  }
  return all.filter(isUsable);
}

function usableDefault(
  { name, default: given }: ImportedVariable,
  variable: Variable,
  notes: string[],
): VarValue | undefined {
  const spelled = defaultText.safeParse(given ?? '').data;
  if (spelled === '') return undefined;
  const value = spelled === undefined ? undefined : readValue(variable, spelled);
  if (value === undefined)
    notes.push(`Not carried over: the default of ${quote(name)}, which is Jinja or no valid answer.`);
  return value;
}
