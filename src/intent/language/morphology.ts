/**
 * Two words are forms of one word when they share a key. Nouns and verbs have different keys, and a verb has keys only
 * as an order or an infinitive, so that «перезапустил» never meets «перезапусти», nor "product" "prod".
 */

const NOUN_ENDINGS = 'а я у ю е и ы ь й ой ей ом ем ов ев ам ям ах ях ью ами ями'.split(' ');
const ADJECTIVE_ENDINGS = 'ый ий ой ая яя ое ее ые ие ую юю ом ем ым им ых их ей ого его ому ему ыми ими'.split(' ');

/** Infinitives whose order has another stem. A prefix may come before. */
const CHANGING_STEMS: readonly (readonly [RegExp, string])[] = [
  [/[ое]вать$/, 'у'],
  [/ыть$/, 'о'],
  [/брать$/, 'бер'],
  [/нять$/, 'ним'],
  [/гнать$/, 'гон'],
  [/вести$/, 'вед'],
  [/нести$/, 'нес'],
  [/([бл])ить$/, '$1е'],
  [/зать$/, 'ж'],
  [/сать$/, 'ш'],
  [/слать$/, 'шл'],
  [/йти$/, 'йд'],
];

/** Stems that gain a vowel where there is no ending: «узел», «настроек», «уровень». */
const FLEETING_VOWELS: readonly (readonly [RegExp, string])[] = [
  [/(?<=..)[ое]([кцл])$/, '$1'],
  [/(?<=.[аео])е([кц])$/, 'й$1'],
  [/(?<=..)ень$/, 'н'],
];

export function isRussian(word: string): boolean {
  return /[а-я]$/.test(word);
}

export function nounKeys(word: string): string[] {
  if (!isRussian(word)) return [word, ...singulars(word)].map((form) => `n:${form}`);
  const bare = /[аеиоуыюяйь]$/.test(word) ? [] : [word];
  const neuter = /(?<=...)о$/.test(word) && !word.startsWith('тест') ? [word.slice(0, -1)] : [];
  const fleeting = FLEETING_VOWELS.flatMap(([end, stem]) => (end.test(word) ? word.replace(end, stem) : []));
  return [
    ...[...bare, ...fleeting, ...neuter, ...stems(word, NOUN_ENDINGS, 2)].map((stem) => `n:${stem}`),
    ...stems(word, ADJECTIVE_ENDINGS, 3).map((stem) => `a:${stem}`),
  ];
}

export function verbKeys(word: string): string[] {
  if (!isRussian(word)) return [];
  const reflexive = /(ся|сь)$/.test(word) && word.length > 6 && !word.endsWith('брось');
  const plain = reflexive ? word.slice(0, -2) : word;
  const order = /^(.{2,}?)[иьй](те)?$/.exec(plain)?.[1];
  const infinitive = plain.endsWith('ть') ? [plain.slice(0, -2), plain.slice(0, -3)] : [];
  const changed = CHANGING_STEMS.flatMap(([end, stem]) => (end.test(plain) ? plain.replace(end, stem) : []));
  return [...(order ? [order] : []), ...infinitive, ...changed].map((stem) => `v:${stem}${reflexive ? '-ся' : ''}`);
}

/** «Выкатим» is an order only after «давай». */
export function letUsKeys(word: string): string[] {
  return /^.{3,}[ие]м$/.test(word) ? [`v:${word.slice(0, -2)}`] : [];
}

export function looksLikeVerb(word: string): boolean {
  return verbKeys(word).length > 0 && !/([икгх]и|[иы]й)$/.test(word);
}

/** «Отвечает», «упали», "failing": it tells what something does or did. */
export function looksLikeStatement(word: string): boolean {
  return /^[a-z]{3,}(ed|ing)$|^[а-я]{2,}([аеиуыя]л[аои]?|[аеиуюя]т|[еи]м|[еа]н[аоы]?)(ся|сь)?$/.test(word);
}

export function looksInstrumental(word: string): boolean {
  return /([оеыи]м|[ое]й|[аяыи]ми|ью|мя)$/.test(word);
}

/** «Из бэкапа», «вакуумом»: the noun is not what is asked for. */
export function looksOblique(word: string): boolean {
  return /([ое][мйв]|[ая](м|ми|х)|[^кцзи]а)$/.test(word) && !word.endsWith('плой');
}

/** The loanwords of which this may be a slang order: «релоадни», «зарелоадь», «отрестартить». */
export function slangStems(word: string): string[] {
  const stem = (/^(.{3,}?)(а?н(и|уть)|[ьи]|ить|уй|овать)(те)?$/.exec(word) ??
    /^((?:за|от|про).{3,}ой)(те)?$/.exec(word))?.[1];
  return stem === undefined
    ? []
    : [stem, stem.replace(/^(за|от|про|по|с)/, '')].flatMap((s) => [s, s.replace(/ч$/, 'к'), s.replace(/о$/, 'ой')]);
}

/** The orders of which this word may be a past tense, a participle or a third person. */
export function ordersBehindReport(word: string): string[] {
  if (!isRussian(word)) {
    const stem = /^(.{2,}?)(ed|ing|e?s)$/.exec(word)?.[1];
    return stem ? [stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, 'y')] : [];
  }
  const past = /^(.{3,})(л[аои]?|ет|ют)(ся|сь)?$/.exec(word)?.[1];
  if (past) return [`${past}ть`];
  const [, stem, suffix] = /^(.{3,}?)(ен|н|т)[аоы]?$/.exec(word) ?? [];
  if (stem === undefined) return [];
  return [suffix === 'ен' ? `${stem.replace(/щ$/, 'ст').replace(/(?<=[бвмп])л$/, '')}ить` : `${stem}ть`];
}

function stems(word: string, endings: readonly string[], shortest: number): string[] {
  return endings
    .filter((ending) => word.endsWith(ending) && word.length - ending.length >= shortest)
    .map((ending) => word.slice(0, -ending.length));
}

function singulars(word: string): string[] {
  if (!/^[a-z]{2,}[^su\d]s$/.test(word) && word !== 'dbs') return [];
  if (word.endsWith('ies')) return [`${word.slice(0, -3)}y`, word.slice(0, -1)];
  return /(s|x|ch|sh)es$/.test(word) ? [word.slice(0, -2), word.slice(0, -1)] : [word.slice(0, -1)];
}
