import { SECOND } from '../../lib/time.js';
import { is } from '../language/meaning.js';
import { numberOf, quantityAt, SECONDS_IN } from '../language/quantity.js';
import type { Word } from '../language/words.js';

/** What a message says of when to run, before any calendar is opened. */
export interface TimeWords {
  words: Word[];
  remind: boolean;
  /** It cannot be one moment: "soon", two times, a repeating one. */
  vague: boolean;
  afterMs?: number;
  day?:
    | { readonly ahead: number }
    | { readonly weekday: number }
    | { readonly date: string }
    | { readonly month: number; readonly day: number };
  /** `bare`: an hour with no minutes, which may be on the 12-hour clock. */
  clock?: { readonly hour: number; readonly minute: number; readonly bare: boolean };
  part?: DayPart;
  zone?: string;
}

export type DayPart = 'am' | 'pm' | 'night';
type Piece = Partial<Omit<TimeWords, 'words'>> & { readonly length: number };

const WEEKDAYS = [
  /^(monday|понедельник)$/,
  /^(tuesday|вторник)$/,
  /^(wednesday|среду|среды)$/,
  /^(thursday|четверг)$/,
  /^(friday|пятниц[ауы])$/,
  /^(saturday|суббот[ауы])$/,
  /^(sunday|воскресенье)$/,
];
const MONTHS = [
  /^(jan(uary)?|янв(аря)?)$/,
  /^(feb(ruary)?|фев(раля)?)$/,
  /^(mar(ch)?|марта)$/,
  /^(apr(il)?|апр(еля)?)$/,
  /^(may|мая)$/,
  /^(june?|июня)$/,
  /^(july?|июля)$/,
  /^(aug(ust)?|авг(уста)?)$/,
  /^(sep(t|tember)?|сен(тября)?)$/,
  /^(oct(ober)?|окт(ября)?)$/,
  /^(nov(ember)?|ноя(бря)?)$/,
  /^(dec(ember)?|дек(абря)?)$/,
];
const DAYS_AHEAD = [/^(today|сегодня)$/, /^(tomorrow|завтра)$/, /^послезавтра$/];
const PARTS: readonly (readonly [RegExp, DayPart])[] = [
  [/^(a\.?m|morning|утр(а|ом))$/, 'am'],
  [/^(p\.?m|afternoon|evening|вечер(а|ом)|дня|днем)$/, 'pm'],
  [/^(tonight|night|overnight|ночи|ночью?)$/, 'night'],
];
const ZONES: readonly (readonly [RegExp, string])[] = [
  [/^(utc|gmt)$/, 'UTC'],
  [/^(msk|мск|москве)$/, 'Europe/Moscow'],
];
const VAGUE = new RegExp(
  `^(later|soon|shortly|sometime|eventually|weekends?|daily|nightly|hourly|weekly|monthly|lunch|eod|schedule|${[
    'january|february|march|april|june|july|august|september|october|november|december',
    'позже|попозже|позднее|скоро|выходны[хе]|ежедневно|ежечасно|еженедельно|обеда?|запланируй|вечерком|утру|вечеру|неделе',
    '(январ|феврал|апрел|ма|июн|июл|сентябр|октябр|ноябр|декабр)я|марта|августа',
  ].join('|')})$`,
);
const RELATIVE = /^(in|after|через|спустя)$/;
const SINCE = /^(since|с)$/;
const AT = /^(at|@|в|во)$/;
const INEXACT = /^(by|before|after|until|till|around|about|every|each|next|к|до|после|около|кажд\S+|следующ\S+)$/;

function isFromNow(words: readonly Word[], at: number): boolean {
  return words[at]?.folded === 'from' && words[at + 1]?.folded === 'now';
}

export function readTime(words: readonly Word[], isFree: (word: Word) => boolean): TimeWords | undefined {
  const time: TimeWords = { words: [], remind: words.some((word) => is(word, 'remind')), vague: false };
  for (let at = 0; at < words.length; at++) {
    const [before, word] = [words[at - 1], words[at]];
    if (!word || is(word, 'opener') || word.assigns !== undefined || SINCE.test(before?.folded ?? '')) continue;
    const { length, ...piece } = pieceAt(words, at, time) ?? { length: 0 };
    const taken = words.slice(at, at + length);
    if (length === 0 || !taken.every(isFree)) continue;
    if (before && isFree(before) && INEXACT.test(before.folded)) {
      time.words.push(before);
      time.vague = true;
    } else if (before && isFree(before) && is(before, 'on', 'in', 'for', 'and')) time.words.push(before);
    // "At 18:00 and tomorrow" is twice.
    if (is(before, 'and') && time.words.length > 1 && !time.afterMs) time.vague = true;
    if (Object.keys(piece).some((key) => key !== 'vague' && key in time)) time.vague = true;
    Object.assign(time, piece);
    time.words.push(...taken);
    at += length - 1;
  }
  time.words.push(
    ...words.filter((word) => is(word, 'remind') || (word.folded === 'to' && is(words[word.at - 1], 'remind'))),
  );
  time.words.sort((a, b) => a.at - b.at);
  return time.words.length > 0 ? time : undefined;
}

function pieceAt(words: readonly Word[], at: number, time: TimeWords): Piece | undefined {
  const [word = '', next = '', third = ''] = words.slice(at, at + 3).map(({ folded }) => folded);
  const lead = RELATIVE.test(word) ? 1 : 0;
  const delay = delayAt(words, at + lead);
  if (delay && (lead > 0 || isFromNow(words, at + delay.length)))
    return { afterMs: delay.ms, length: delay.length + (lead > 0 ? lead : 2) };
  if (/^(every|each|next|кажд\S+)$/.test(word)) {
    const length = quantityAt(words, at + 1)?.length ?? (/^(day|week|month)$/.test(next) ? 1 : 0);
    if (length > 0) return { vague: true, length: length + 1 };
  }
  if (word === 'через' || (word === 'in' && next === 'a' && /^(bit|while|few|couple|moment)$/.test(third)))
    return { vague: true, length: word === 'in' ? 3 : 1 };
  if (`${word} ${next} ${third}` === 'day after tomorrow') return { day: { ahead: 2 }, length: 3 };

  // Elsewhere «среде» is an environment.
  if (word === 'к' && /^(среде|четвергу|пятнице|субботе|понедельнику|вторнику)$/.test(next))
    return { vague: true, length: 2 };
  const exact = dateIn(word, next) ?? dateIn(next, word) ?? clockAt(words, at, time);
  if (exact) return exact;
  const ahead = DAYS_AHEAD.findIndex((name) => name.test(word));
  if (ahead >= 0) return { day: { ahead }, length: 1 };
  const weekday = WEEKDAYS.findIndex((name) => name.test(word)) + 1;
  if (weekday > 0) return { day: { weekday }, length: 1 };
  if (/^\d{4}-\d\d-\d\d$/.test(word)) return { day: { date: word }, length: 1 };
  const part = PARTS.find(([name]) => name.test(word))?.[1];
  // "I am" and «за 2 дня» hold no time.
  if (part && (time.words.at(-1)?.at === at - 1 || !/^(am|дня)$/.test(word))) return { part, length: 1 };
  const zone = ZONES.find(([name]) => name.test(word))?.[1];
  if (zone && time.clock) return { zone, length: 1 };
  return VAGUE.test(word) ? { vague: true, length: 1 } : undefined;
}

/** «5 января», "Jan 5th". */
function dateIn(number: string, name: string): Piece | undefined {
  const day = /^(\d\d?)(st|nd|rd|th|-?го)?$/.exec(number)?.[1];
  const month = day === undefined ? 0 : MONTHS.findIndex((spelling) => spelling.test(name)) + 1;
  return month > 0 ? { day: { month, day: Number(day) }, length: 2 } : undefined;
}

function delayAt(words: readonly Word[], at: number, partsLeft = 3): { ms: number; length: number } | undefined {
  const quantity = quantityAt(words, at);
  const seconds = quantity && SECONDS_IN[quantity.unit];
  if (!quantity || !seconds) return undefined;
  const joined = Number(is(words[at + quantity.length], 'and'));
  const more = partsLeft > 1 ? delayAt(words, at + quantity.length + joined, partsLeft - 1) : undefined;
  return {
    ms: Math.min(Math.round(Number(quantity.amount) * seconds * SECOND) + (more?.ms ?? 0), Number.MAX_SAFE_INTEGER),
    length: quantity.length + (more ? more.length + joined : 0),
  };
}

function clockAt(words: readonly Word[], at: number, time: TimeWords): Piece | undefined {
  const [word = '', next = ''] = words.slice(at, at + 2).map(({ folded }) => folded);
  if (/^(noon|midday|полдень)$/.test(word)) return { clock: { hour: 12, minute: 0, bare: false }, length: 1 };
  if (/^(midnight|полночь)$/.test(word)) return { clock: { hour: 24, minute: 0, bare: false }, length: 1 };
  const digits = /\d/.test(word) ? word : (numberOf(word) ?? '');
  const [, hour, mark, minute, half] = /^(\d\d?)(?:([:.-])(\d\d))?([ap]m)?$/.exec(digits) ?? [];
  if (hour === undefined) return undefined;

  const withNoun = /^(o'clock|час(а|ов)?|ч)$/.test(next);
  const afterAt = AT.test(words[at - 1]?.folded ?? '');
  const beforePart = next !== 'дня' && PARTS.some(([name]) => name.test(next));
  if (mark !== ':' && !half && !beforePart && !(afterAt && (withNoun || endsTime(words, at, time)))) return undefined;
  const clock = { hour: Number(hour), minute: Number(minute ?? 0), bare: minute === undefined };
  const impossible = clock.hour > 23 || clock.minute > 59;
  return {
    clock,
    length: withNoun ? 2 : 1,
    ...(half === 'am' || half === 'pm' ? { part: half } : {}),
    ...(impossible || (mark !== undefined && mark !== ':' && !half && clock.hour < 10) ? { vague: true } : {}),
  };
}

/** «в 4 потока» and "at 50 percent" count something. */
function endsTime(words: readonly Word[], at: number, time: TimeWords): boolean {
  const next = words[at + 1];
  return time.day !== undefined || next?.folded === 'дня' || (!quantityAt(words, at) && !is(next, 'host', 'hosts'));
}
