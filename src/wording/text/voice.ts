import type { Language } from '../../domain/chat/language.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../lib/time.js';
import { code, joined, lines, t, type Text } from './spans.js';

export interface Locale {
  readonly language: Language;
  readonly timezone: string;
  /** The id of the group that will read it, if one will. */
  readonly groupChat?: number;
}

/** English for one and for many, then Russian for 1, 2 and 5. */
const NOUNS = {
  host: ['host', 'hosts', 'хост', 'хоста', 'хостов'],
  run: ['run', 'runs', 'запуск', 'запуска', 'запусков'],
  approval: ['approval', 'approvals', 'одобрение', 'одобрения', 'одобрений'],
  second: ['second', 'seconds', 'секунду', 'секунды', 'секунд'],
  minute: ['minute', 'minutes', 'минуту', 'минуты', 'минут'],
  hour: ['hour', 'hours', 'час', 'часа', 'часов'],
  day: ['day', 'days', 'день', 'дня', 'дней'],
} as const;

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

const LONGEST_LIST = 400;

/** Speaks to one reader. Every phrase is given in both languages at once, so that neither can be forgotten. */
export class Voice {
  constructor(private readonly locale: Locale) {}

  get language(): Language {
    return this.locale.language;
  }

  /** A group is told only of the runs that were asked for there. */
  mayShowRunFrom(chat: number | undefined): boolean {
    return this.locale.groupChat === undefined || this.locale.groupChat === chat;
  }

  say(english: string, russian: string): string;
  say(english: Text, russian: Text): Text;
  say(english: Text, russian: Text): Text {
    return this.language === 'ru' ? russian : english;
  }

  count(amount: number, noun: keyof typeof NOUNS): string {
    const [one, many, ruOne, ruFew, ruMany] = NOUNS[noun];
    const form = new Intl.PluralRules(this.language).select(amount);
    return `${amount} ${form === 'one' ? this.say(one, ruOne) : this.say(many, form === 'few' ? ruFew : ruMany)}`;
  }

  /** In the largest unit that measures it exactly. */
  duration(ms: number): string {
    const [noun, size] = UNITS.find(([, unit]) => ms >= unit && ms % unit === 0) ?? (['second', SECOND] as const);
    return this.count(Math.round(ms / size), noun);
  }

  time(at: number): string {
    const timeZone = this.locale.timezone;
    // Swedish writes dates as ISO does, which nobody misreads.
    const clock = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'short', timeZone });
    return `${clock.format(at)} ${timeZone}`;
  }

  more(amount: number): Text {
    return amount > 0 && this.say(`and ${amount} more`, `и ещё ${amount}`);
  }

  /** The first names, and how many are left out. */
  names(names: readonly string[], unlisted = 0, longest = LONGEST_LIST): Text {
    const shown: string[] = [];
    let room = longest;
    for (const name of names) {
      room -= name.length + ', '.length;
      if (room < 0 && shown.length > 0) break;
      shown.push(name);
    }
    if (shown.length === 0) return this.say('none', 'нет');
    return joined([code(shown.join(', '), longest), this.more(names.length + unlisted - shown.length)], ' ');
  }

  /** A line for each of the first items, and how many are left out. */
  rows<Item>(items: readonly Item[], most: number, row: (item: Item) => Text, leftOut = 0): Text {
    const shown = items.slice(0, most);
    return lines(...shown.map((item) => t`• ${row(item)}`), this.more(items.length - shown.length + leftOut));
  }
}
