import type { VarValue } from '../domain/request/request.js';
import type { Variable } from './rulebook.js';

const MAX_VALUE_LENGTH = 1000;
const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1', 'да'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0', 'нет'].map((word) => [word, false] as const),
]);

/** Some AWX sites evaluate Jinja in variables, and invisible characters would make a card lie. */
export function isInert(text: string): boolean {
  return !/\{[{%#]|[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u.test(text);
}

export function readBoolean(text: string): boolean | undefined {
  return BOOLEANS.get(text.toLowerCase());
}

/** Reads text by the variable's declared type. Undefined if the variable refuses it. */
export function readValue(variable: Variable, text: string): VarValue | undefined {
  if (text.length > MAX_VALUE_LENGTH || !isInert(text)) return undefined;
  switch (variable.expected.type) {
    case 'bool':
      return readBoolean(text);
    case 'int':
      return /^-?\d{1,15}$/.test(text) ? readNumber(variable, text) : undefined;
    case 'float':
      return /^-?\d{1,15}(\.\d{1,15})?$/.test(text) ? readNumber(variable, text) : undefined;
    case 'str':
      return accepts(variable, text) && inRange(variable, text.length) ? text : undefined;
    case 'list': {
      const items = [...new Set(text.split(',').map((item) => item.trim()))];
      return items.every((item) => accepts(variable, item)) && inRange(variable, items.length) ? items : undefined;
    }
  }
}

/** The inverse of `readValue`. */
export function valueText(value: VarValue): string {
  return typeof value === 'object' ? value.join(',') : String(value);
}

function readNumber(variable: Variable, text: string): number | undefined {
  const value = Number(text);
  const { choices } = variable.expected;
  const allowed =
    (choices?.some((choice) => Number(choice) === value) ?? true) && (variable.pattern?.matches(text) ?? true);
  return allowed && inRange(variable, value) ? value : undefined;
}

function accepts({ choices, pattern }: Variable, text: string): boolean {
  return text !== '' && (choices?.has(text) ?? true) && (pattern?.matches(text) ?? true);
}

function inRange({ expected: { min = -Infinity, max = Infinity } }: Variable, amount: number): boolean {
  return amount >= min && amount <= max;
}
