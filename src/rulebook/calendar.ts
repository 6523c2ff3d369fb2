// Reads the dates, times and zones that a rulebook may name.
import { DateTime, IANAZone } from 'luxon';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const MINUTES_A_DAY = 24 * 60;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?)?)?$/;
const CLOCK = /^(?:([a-z]{3,9}) +)?(\d\d?):([0-5]\d)$/;

export function isTimezone(name: string): boolean {
  return name === 'UTC' || (/^[a-z]/i.test(name) && IANAZone.create(name).isValid);
}

/** A date, at its start, or a date and time. The zone counts unless the text has an offset. */
export function readInstant(text: string, zone: string): number | undefined {
  const [, date, time = '00:00', offset = ''] = DATE.exec(text) ?? [];
  if (date === undefined) return undefined;
  const instant = DateTime.fromISO(`${date}T${time}${offset}`, { zone });
  return instant.isValid ? instant.toMillis() : undefined;
}

/** `22:00` as minutes from midnight, or `fri 18:00` as minutes from Monday's midnight. */
export function readRecurring(text: string): { kind: 'daily' | 'weekly'; at: number } | undefined {
  const [, day, hours, minutes] = CLOCK.exec(text.toLowerCase()) ?? [];
  const time = Number(hours) * 60 + Number(minutes);
  if (hours === undefined || time > MINUTES_A_DAY) return undefined;
  if (day === undefined) return { kind: 'daily', at: time % MINUTES_A_DAY };
  const index = WEEKDAYS.findIndex((name) => name.startsWith(day));
  return index < 0 ? undefined : { kind: 'weekly', at: (index * MINUTES_A_DAY + time) % (7 * MINUTES_A_DAY) };
}
