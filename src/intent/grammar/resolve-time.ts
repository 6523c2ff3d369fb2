import { DateTime } from 'luxon';
import type { TimeWords } from './time.js';

/** The moments that the words may mean. Unless `sure`, they are only offered. */
export interface Moments {
  readonly at: readonly number[];
  readonly sure: boolean;
}

const USUAL_HOUR = { am: 9, pm: 19, night: 23 } as const;

export function resolveTime(time: TimeWords, now: number, timezone: string): Moments {
  const { afterMs, day, clock, part } = time;
  if (afterMs !== undefined) {
    const sure = !time.vague && !day && !clock && !part;
    return { at: sure ? [now + afterMs] : [], sure };
  }

  const zone = time.zone ?? timezone;
  const today = DateTime.fromMillis(now, { zone }).startOf('day');
  const daysOf = (said: TimeWords['day']): (typeof today)[] => {
    if (!said) return [today, today.plus({ days: 1 })];
    if ('date' in said) return [DateTime.fromISO(said.date, { zone })];
    // A date that has passed is more likely a slip than next year's, except around New Year.
    if ('month' in said)
      return [DateTime.fromObject({ ...said, year: today.year + Number(today.month - said.month > 9) }, { zone })];
    if ('ahead' in said) return [today.plus({ days: said.ahead })];
    return [0, 7].map((more) => today.plus({ days: ((said.weekday - today.weekday + 7) % 7) + more }));
  };
  const days = daysOf(day);

  const hours = hoursOf(time);
  const minute = clock?.minute ?? 0;
  const readings = hours.flatMap((hour) => {
    const moments = days.map((start) => start.plus({ days: Math.floor(hour / 24) }).set({ hour: hour % 24, minute }));
    const moment = moments.find((candidate) => candidate.toMillis() > now) ?? moments[0];
    if (!moment?.isValid) return [];
    // Luxon moves a skipped time, and picks one of a repeated time, without a word.
    const exact = moment.hour === hour % 24 && moment.minute === minute;
    return moment.getPossibleOffsets().map((possible) => ({ at: possible.toMillis(), exact }));
  });
  // After midnight, "tomorrow night" may be either day.
  const eitherDay = day !== undefined && (clock?.hour === 24 || (part === 'night' && (hours[0] ?? 0) < 12));
  const sure = !time.vague && !eitherDay && clock !== undefined && readings.length === 1 && readings[0]?.exact === true;
  const at = readings.map((reading) => reading.at).sort((a, b) => a - b);
  return { at: sure ? at : at.filter((moment) => moment > now), sure };
}

function hoursOf({ clock, part, day, vague }: TimeWords): number[] {
  if (!clock) return part ? [USUAL_HOUR[part]] : day && !vague ? [USUAL_HOUR.am] : [];
  const { hour, bare, minute } = clock;
  if (hour > 24 || minute > 59) return [];
  if (hour > 12) return part === 'am' ? [] : [hour];
  if (part === 'am') return [hour % 12];
  if (part === 'pm') return [(hour % 12) + 12];
  if (part === 'night') return [hour % 12 < 6 ? hour % 12 : hour + 12];
  return bare && hour > 0 ? [hour, (hour + 12) % 24] : [hour];
}
