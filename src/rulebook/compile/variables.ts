import type { z } from 'zod';
import type { Localized } from '../../domain/chat/language.js';
import type { VarValue } from '../../domain/request/request.js';
import { quote, suggestName } from '../problem.js';
import type { Variable } from '../rulebook.js';
import type { localizedProse } from '../schema/scalars.js';
import { variableSchema } from '../schema/schema.js';
import { readFields } from '../schema/shape.js';
import { isInert, readValue } from '../value.js';
import type { SourceNode } from '../yaml/source-node.js';
import { compilePattern, type CompileContext } from './context.js';
import { holdsSecret, SECRET_VALUE, whyNameRefused } from './variable-rules.js';

type RawVariable = z.output<typeof variableSchema>;

const KINDS = { str: 'one str', int: 'a whole number', float: 'a number', bool: 'true or false', list: 'a list' };

/** One language stands in for the other. */
export function inBothLanguages(text: z.output<typeof localizedProse> | undefined): Localized | undefined {
  if (typeof text === 'string') return { en: text, ru: text };
  const either = text?.en ?? text?.ru;
  return either === undefined ? undefined : { en: either, ru: text?.ru ?? either };
}

export function compileVariable(context: CompileContext, node: SourceNode): Variable {
  const raw = readFields(node, variableSchema);
  const { type = 'str', min, max } = raw;
  const refusal = whyNameRefused(node.name, type === 'bool');
  if (refusal) node.reportKey(refusal);

  const choices = choicesOf(node.at('choices'), raw.choices);
  const pattern = raw.pattern === undefined ? undefined : compilePattern(context, node.at('pattern'), raw.pattern);
  const variable: Variable = {
    name: node.name,
    description: inBothLanguages(raw.description),
    phrases: raw.phrases ?? [],
    required: raw.required ?? false,
    expected: { type, choices: choices && [...choices.keys()], pattern: pattern?.source, min, max },
    unit: raw.unit,
    pattern,
    choices,
  };
  // Nothing more can be said of a variable whose type is misspelt.
  if (node.has('type') && raw.type === undefined) return variable;

  checkBounds(node, variable);
  checkChoices(node.at('choices'), variable);
  return { ...variable, default: readDefault(node.at('default'), variable, raw.default ?? undefined) };
}

function choicesOf(node: SourceNode, raw: RawVariable['choices']): Map<string, readonly string[]> | undefined {
  if (raw === undefined) return undefined;
  if (Array.isArray(raw)) return new Map(raw.map((choice) => [choice, []]));
  // An object would put the choices that look like numbers first.
  return new Map(node.entries().map(({ name }) => [name, raw[name] ?? []]));
}

function checkBounds(node: SourceNode, { name, expected: { type, min = -Infinity, max = Infinity } }: Variable): void {
  if ((type === 'str' || type === 'list') && !node.has('choices') && !node.has('pattern')) {
    node.reportKey(`The ${type} variable ${quote(name)} would take any text. Give it "choices" or a "pattern".`);
  }
  if (node.at('pattern').data === '') node.at('pattern').report('An empty pattern matches no value. Write one.');
  if (node.has('unit') && type !== 'int' && type !== 'float')
    node.at('unit').reportKey('Only a number has a "unit". Remove it, or make the type int or float.');
  if (min > max) node.at('min').report(`"min" is above "max" (${max}), so no value fits. Swap them.`);
  for (const key of type === 'bool' ? ['choices', 'pattern', 'min', 'max'] : []) {
    if (node.has(key)) node.at(key).reportKey(`A bool takes no ${quote(key)}. Remove it, or change the type.`);
  }
}

function checkChoices(node: SourceNode, variable: Variable): void {
  const { name, choices, expected } = variable;
  if (!choices || expected.type === 'bool') return;
  if (choices.size === 0) node.report('"choices" is empty, so no value fits. List at least one.');
  // A list's bounds count its items, and so say nothing of one choice. A number's choices would be searched each time.
  const alone = {
    ...variable,
    expected: expected.type === 'list' ? { type: expected.type } : { ...expected, choices: undefined },
  };
  for (const item of [...node.items(), ...node.entries()]) {
    const choice = Array.isArray(node.data) ? String(item.data) : item.name;
    if (readValue(alone, choice) !== undefined) continue;
    const isSplit = expected.type === 'list' && choice.includes(',');
    const rule = isSplit ? 'a comma separates items' : `it takes ${describeAccepted(variable)}`;
    item.reportKey(`${quote(name)} would refuse its own choice ${quote(choice)}: ${rule}. Change one of them.`);
  }
}

function readDefault(node: SourceNode, variable: Variable, raw: string | string[] | undefined): VarValue | undefined {
  if (raw === undefined) return undefined;
  const items = [raw].flat();
  const text = items.join(',');
  if (items.some(holdsSecret)) {
    node.report(SECRET_VALUE);
    return undefined;
  }
  const fitsType =
    typeof raw === 'string' || (variable.expected.type === 'list' && !raw.some((item) => item.includes(',')));
  const value = fitsType ? readValue(variable, text) : undefined;
  if (value !== undefined) return value;

  const { choices } = variable;
  const unlisted = choices && items.find((item) => !choices.has(item));
  let remedy = `It takes ${describeAccepted(variable)}.`;
  if (text === '') remedy = 'To send nothing, remove the default.';
  else if (!isInert(text)) remedy = 'Remove the Jinja or control characters.';
  else if (choices && unlisted !== undefined) remedy = suggestName(unlisted, choices.keys());
  node.report(`${quote(variable.name)} would refuse its own default ${quote(text)}. ${remedy}`);
  return undefined;
}

function describeAccepted({ expected: { type, pattern, min, max } }: Variable): string {
  return [
    KINDS[type],
    ...(pattern === undefined ? [] : [`matching ${quote(pattern)}`]),
    ...(min === undefined ? [] : [`min ${min}`]),
    ...(max === undefined ? [] : [`max ${max}`]),
  ].join(', ');
}
