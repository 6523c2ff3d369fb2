import { nounKeys } from './morphology.js';

const UNIT_WORDS = {
  second: 's sec second секунда сек',
  minute: 'm min minute минута мин м',
  hour: 'h hr hour час ч',
  day: 'd day день дня сутки суток дн',
  week: 'w week неделя',
  month: 'month месяц',
  year: 'year год лет',
  millisecond: 'ms millisecond миллисекунда мс',
  percent: '% percent pct процент',
  kilobyte: 'kb kilobyte кб килобайт',
  megabyte: 'mb megabyte мб мегабайт',
  gigabyte: 'gb g gig gigabyte гб гиг гигабайт',
  terabyte: 'tb terabyte тб терабайт',
} as const;

export type Unit = keyof typeof UNIT_WORDS;

export const SECONDS_IN: Partial<Record<Unit, number>> = {
  second: 1,
  minute: 60,
  hour: 3600,
  day: 86400,
  week: 604800,
};
const MEGABYTES_IN: Partial<Record<Unit, number>> = { megabyte: 1, gigabyte: 1024, terabyte: 1024 * 1024 };

const NUMBER_WORDS: readonly (readonly [number, string])[] = [
  [1, 'one один одну одна одного одной одним'],
  [1.5, 'полтора полторы'],
  [2, 'two два две двух двумя'],
  [3, 'three три трех тремя'],
  [4, 'four четыре четырех четырьмя'],
  [5, 'five пять пяти пятью'],
  [6, 'six шесть шести'],
  [7, 'seven семь семи'],
  [8, 'eight восемь восьми'],
  [9, 'nine девять девяти'],
  [10, 'ten десять десяти'],
  [12, 'twelve двенадцать'],
  [14, 'fourteen четырнадцать'],
  [15, 'fifteen пятнадцать'],
  [20, 'twenty двадцать'],
  [30, 'thirty тридцать'],
  [40, 'forty сорок'],
  [60, 'sixty шестьдесят'],
];

const numbers = new Map(NUMBER_WORDS.flatMap(([value, words]) => words.split(' ').map((word) => [word, `${value}`])));
const units = new Map(
  (Object.entries(UNIT_WORDS) as [Unit, string][]).flatMap(([unit, words]) =>
    words.split(' ').flatMap((word) => [word, ...(word.length > 2 ? nounKeys(word) : [])].map((key) => [key, unit])),
  ),
);

export interface Quantity {
  readonly amount: string;
  readonly unit: Unit;
  /** In words. */
  readonly length: number;
}

/** The amount in another unit, if the two measure the same. */
export function convert({ amount, unit }: Quantity, wanted: Unit): string | undefined {
  const scale = [SECONDS_IN, MEGABYTES_IN].find((sizes) => unit in sizes && wanted in sizes);
  return scale && String((Number(amount) * (scale[unit] ?? NaN)) / (scale[wanted] ?? NaN));
}

export function unitOf(word: string): Unit | undefined {
  if (['части', 'мне'].includes(word)) return undefined;
  return [word, ...nounKeys(word)].map((key) => units.get(key)).find((unit) => unit !== undefined);
}

/** The number, in digits. */
export function numberOf(word: string): string | undefined {
  // In "1,000" the comma may mean either thing.
  return /^-?\d+(\.\d+|,\d\d?)?$/.test(word) ? word.replace(',', '.') : numbers.get(word);
}

/** A number with its unit: "30 minutes", «30мин», "half an hour". */
export function quantityAt(words: readonly { folded: string }[], at: number): Quantity | undefined {
  const [first = '', second = '', third = ''] = words.slice(at, at + 3).map(({ folded }) => folded);
  if (first === 'полчаса') return { amount: '30', unit: 'minute', length: 1 };
  if (`${first} ${second} ${third}` === 'half an hour') return { amount: '30', unit: 'minute', length: 3 };
  const [, digits, suffix] = /^(\d+(?:\.\d+)?)-?([\p{L}%]+)$/u.exec(first) ?? [];
  const amount = digits ?? (first === 'a' || first === 'an' ? '1' : numberOf(first));
  const unit = amount === undefined ? undefined : unitOf(suffix === 'с' ? 's' : (suffix ?? second));
  if (amount !== undefined) return unit && { amount, unit, length: digits === undefined ? 2 : 1 };
  const alone = /^(час|минуту|день|сутки|суток|неделю|недели|месяца?|hour|week)$/.test(first)
    ? unitOf(first)
    : undefined;
  return alone && { amount: '1', unit: alone, length: 1 };
}
