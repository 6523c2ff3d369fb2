// The filters of `audit list` and the console, as SQL conditions on `audit_requests`.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { isHostAddress } from '../../domain/run/host-name.js';
import { auditRequests as requests } from '../../store/schema/audit.js';
import { parseEndTime, parseTime, type RequestFilters } from './filters.js';

export interface RequestConditions {
  /** On whole columns, whose indexes give rows newest first. */
  readonly columns?: SQL;
  /** On what a column holds: a host, a reason or some words. They are cheap for one row, and use no index. */
  readonly contents?: SQL;
  /** What `contents` implies, in the form that the inverted indexes answer, in no order. It is costly for one row. */
  readonly indexKeys?: SQL;
}

const THIRD_CHARACTERS = ' 0123456789abcdefghijklmnopqrstuvwxyz';

export function toConditions(filters: RequestFilters, now: number): RequestConditions {
  const { host, reason, text } = filters;
  return {
    columns: and(
      ifGiven(filters.person, (person) => eq(requests.person, person)),
      ifGiven(filters.playbook, (playbook) => eq(requests.playbook, playbook)),
      ifGiven(filters.environment, (environment) => eq(requests.environment, environment)),
      ifGiven(filters.verdict, (verdict) => eq(requests.verdict, verdict)),
      ifGiven(filters.outcome, (outcome) => eq(requests.outcome, outcome)),
      ifGiven(filters.job, (job) => eq(requests.job_id, job)),
      ifGiven(filters.ticket, (ticket) => sql`lower(coalesce(ticket, intent->>'ticket')) = lower(${ticket})`),
      // Not `lt`: it writes the end of 9999-12-31 in a form that PostgreSQL refuses.
      ifGiven(filters.until, (until) => sql`requested_at < ${new Date(parseEndTime(until, now))}`),
      ifGiven(filters.since, (since) => sql`requested_at >= ${new Date(parseTime(since, now))}`),
      ifGiven(filters.before, olderThan),
    ),
    contents: and(
      ifGiven(reason, (code) => sql`${code} = any (reasons)`),
      ifGiven(text, (words) => sql`text ~ ${anyCasePattern(words)}`),
      ifGiven(host, hasHost),
    ),
    indexKeys: and(
      ifGiven(reason, (code) => sql`reasons <> '{}' and reasons @> array[${code}]`),
      ifGiven(text, hasTrigrams),
      ifGiven(host, (name) => sql`audit_short_names(hosts) collate "C" @> audit_short_names(array[${name}])`),
    ),
  };
}

function ifGiven<Value>(value: Value | undefined, toCondition: (value: Value) => SQL | undefined): SQL | undefined {
  return value === undefined ? undefined : toCondition(value);
}

function olderThan(id: string): SQL {
  return sql`(requested_at, request_id) < ((select requested_at from audit_requests where request_id = ${id}), ${id})`;
}

/** An address matches only whole. A name also matches the longer names that begin with it and a dot. */
function hasHost(host: string): SQL {
  if (isHostAddress(host)) return sql`${host} = any (hosts)`;
  const listed = sql`',' || array_to_string(hosts, '.,') || '.'`;
  return sql`strpos(lower((${listed}) collate "C"), lower(${`,${host}.`} collate "C")) > 0`;
}

/** A trigram with a space marks an end of the whole text. Two characters are the start of some trigram. */
function hasTrigrams(text: string): SQL | undefined {
  const { length } = Array.from(text);
  if (length < 2) return undefined;
  const own = sql`unnest(audit_trigrams(${text})) t`;
  if (length > 2) return sql`audit_trigrams(text) collate "C" @> array(select t from ${own} where t not like '% %')`;
  return sql`audit_trigrams(text) collate "C" && array(
    select left(t, 2) || c from ${own}, string_to_table(${THIRD_CHARACTERS}, null) c where t not like ' %')`;
}

/** A pattern for the text in either case. It is spelt out because a database in the C locale folds only ASCII. */
function anyCasePattern(text: string): string {
  return Array.from(text, (character) => {
    if (/[её]/i.test(character)) return '[еёЕЁ]';
    if (character === ' ') return '[ \\n\\t\u00a0]';
    if (/[!-/:-@[-`{-~]/.test(character)) return `\\${character}`;
    const cases = [character.toLowerCase(), character.toUpperCase()].filter((form) => form.length === character.length);
    return `[${[...new Set([character, ...cases])].join('')}]`;
  }).join('');
}
