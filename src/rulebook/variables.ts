import type { z } from 'zod';
import type { Localized } from '../domain/chat/language.js';
import type { VarValue } from '../domain/request/request.js';
import type { Context } from './context.js';
import { quote, suggest } from './problem.js';
import type { Variable } from './rulebook.js';
import type { localized } from './scalars.js';
import { variableSchema } from './schema.js';
import { readFields } from './shape.js';
import type { SourceNode } from './source.js';
import { isInert, readValue } from './value.js';
import { holdsSecret, SECRET_VALUE, whyNameRefused } from './variable-rules.js';

type RawVariable = z.output<typeof variableSchema>;

/** One language stands in for the other. */
export function inBothLanguages(text: z.output<typeof localized> | undefined): Localized | undefined {
  if (typeof text === 'string') return { en: text, ru: text };
  const either = text?.en ?? text?.ru;
  return either === undefined ? undefined : { en: either, ru: text?.ru ?? either };
}

export function compileVariable({ patterns }: Context, spot: SourceNode): Variable {
  const raw = readFields(spot, variableSchema);
  const { type = 'str', min, max } = raw;
  const refusal = whyNameRefused(spot.name, type === 'bool');
  if (refusal) spot.reportKey(refusal);

  const choices = choicesOf(spot.at('choices'), raw.choices);
  const pattern = raw.pattern === undefined ? undefined : patterns.read(raw.pattern, spot.at('pattern'));
  const description = inBothLanguages(raw.description);
  const variable: Variable = {
    name: spot.name,
    ...(description && { description }),
    phrases: raw.phrases ?? [],
    required: raw.required ?? false,
    expected: {
      type,
      ...(choices && { choices: [...choices.keys()] }),
      ...(pattern && { pattern: pattern.source }),
      ...(min !== undefined && { min }),
      ...(max !== undefined && { max }),
    },
    ...(pattern && { pattern }),
    ...(choices && { choices }),
  };
  // Nothing more can be said of a variable whose type is misspelt.
  if (spot.has('type') && raw.type === undefined) return variable;

  checkBounds(spot, variable);
  checkChoices(spot.at('choices'), variable);
  const value = readDefault(spot.at('default'), variable, raw.default ?? undefined);
  return value === undefined ? variable : { ...variable, default: value };
}

function choicesOf(spot: SourceNode, raw: RawVariable['choices']): Map<string, readonly string[]> | undefined {
  if (raw === undefined) return undefined;
  if (Array.isArray(raw)) return new Map(raw.map((choice) => [choice, []]));
  // An object would put the choices that look like numbers first.
  return new Map(spot.entries().map(({ name }) => [name, raw[name] ?? []]));
}

function checkBounds(spot: SourceNode, { name, expected: { type, min = -Infinity, max = Infinity } }: Variable): void {
  if ((type === 'str' || type === 'list') && !spot.has('choices') && !spot.has('pattern')) {
    spot.reportKey(`The ${type} variable ${quote(name)} would take any text. Give it "choices" or a "pattern".`);
  }
  if (spot.at('pattern').data === '') spot.at('pattern').report('An empty pattern matches no value. Write one.');
  if (min > max) spot.at('min').report(`"min" is above "max" (${max}), so no value fits. Swap them.`);
  for (const key of type === 'bool' ? ['choices', 'pattern', 'min', 'max'] : []) {
    if (spot.has(key)) spot.at(key).reportKey(`A bool takes no ${quote(key)}. Remove it, or change the type.`);
  }
}

function checkChoices(spot: SourceNode, variable: Variable): void {
  const { choices, expected } = variable;
  if (!choices || expected.type === 'bool') return;
  if (choices.size === 0) spot.report('"choices" is empty, so no value fits. List at least one.');
  // A list's bounds count its items, and so say nothing of one choice. A number's choices would be searched each time.
  const alone = {
    ...variable,
    expected: expected.type === 'list' ? { type: expected.type } : { ...expected, choices: undefined },
  };
  for (const item of [...spot.items(), ...spot.entries()]) {
    const choice = Array.isArray(spot.data) ? String(item.data) : item.name;
    if (readValue(alone, choice) !== undefined) continue;
    const rule =
      expected.type === 'list' && choice.includes(',') ? 'a comma separates items' : `it takes ${takes(variable)}`;
    item.reportKey(
      `${quote(variable.name)} would refuse its own choice ${quote(choice)}: ${rule}. Change one of them.`,
    );
  }
}

function readDefault(spot: SourceNode, variable: Variable, raw: string | string[] | undefined): VarValue | undefined {
  if (raw === undefined) return undefined;
  const items = [raw].flat();
  const text = items.join(',');
  if (items.some(holdsSecret)) {
    spot.report(SECRET_VALUE);
    return undefined;
  }
  const fitsType =
    typeof raw === 'string' || (variable.expected.type === 'list' && !raw.some((item) => item.includes(',')));
  const value = fitsType ? readValue(variable, text) : undefined;
  if (value !== undefined) return value;

  const { choices } = variable;
  const stranger = choices && items.find((item) => !choices.has(item));
  let remedy = `It takes ${takes(variable)}.`;
  if (text === '') remedy = 'To send nothing, remove the default.';
  else if (!isInert(text)) remedy = 'Remove the Jinja or control characters.';
  else if (choices && stranger !== undefined) remedy = suggest(stranger, choices.keys());
  spot.report(`${quote(variable.name)} would refuse its own default ${quote(text)}. ${remedy}`);
  return undefined;
}

function takes({ expected: { type, pattern, min, max } }: Variable): string {
  const kind = { str: 'one str', int: 'a whole number', float: 'a number', bool: 'true or false', list: 'a list' }[
    type
  ];
  return [
    kind,
    ...(pattern === undefined ? [] : [`matching ${quote(pattern)}`]),
    ...(min === undefined ? [] : [`min ${min}`]),
    ...(max === undefined ? [] : [`max ${max}`]),
  ].join(', ');
}
