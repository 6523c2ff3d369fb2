// The filters of `audit list` and the console, as SQL conditions on `audit_requests`.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { isHostAddress } from '../../domain/run/host-name.js';
import type { RunState } from '../../domain/run/run.js';
import { IS_PARTIAL_SUCCESS, auditRequests as requests } from '../../store/schema/audit.js';
import { seqOfAct } from './acts.js';
import { parseEndTime, parseTime, telegramIdIn, type Search } from './filters.js';

export interface RequestConditions {
  /** On whole columns, whose indexes give rows newest first. */
  readonly columns?: SQL;
  /** On what a column holds: a host, a reason or some words. They are cheap for one row, and use no index. */
  readonly contents?: SQL;
  /** What `contents` implies, in the form that the inverted indexes answer, in no order. It is costly for one row. */
  readonly indexKeys?: SQL;
  /** All of it, for `ACTS`. */
  readonly acts: SQL;
}

const THIRD_CHARACTERS = ' 0123456789abcdefghijklmnopqrstuvwxyz';

export const PARTIAL_SUCCESSES = sql`(select request_id from audit_events where ${IS_PARTIAL_SUCCESS})`;

/** The run's state, by today's meaning of `partial` also where the chain has `successful`. */
export const OUTCOME = sql<RunState | null>`case when outcome = 'successful' and exists (
  select from audit_events e where e.request_id = audit_requests.request_id and ${IS_PARTIAL_SUCCESS})
  then 'partial' else outcome end`;

export function toConditions(search: Search, now: number): RequestConditions {
  const { host, reason, text, approver, kind, zone } = search;
  const shared = and(
    ifGiven(search.person, isPerson),
    ifGiven(search.playbook, (playbook) => eq(requests.playbook, playbook)),
    ifGiven(search.environment, (environment) => eq(requests.environment, environment)),
    ifGiven(search.verdict, (verdict) => eq(requests.verdict, verdict)),
    ifGiven(search.until, (until) => sql`requested_at < ${instant(parseEndTime(until, now, zone))}`),
    ifGiven(search.since, (since) => sql`requested_at >= ${instant(parseTime(since, now, zone))}`),
    ifGiven(search.before, olderThan),
  );
  const ofRuns = and(
    ifGiven(search.outcome, hasOutcome),
    ifGiven(search.job, (job) => eq(requests.job_id, job)),
    ifGiven(search.ticket, (ticket) => sql`lower(coalesce(ticket, intent->>'ticket')) = lower(${ticket})`),
    ifGiven(search.among, (ids) => sql`request_id = any (${sql.param(ids)}::text[])`),
  );
  const contents = and(
    ifGiven(reason, (code) => sql`${code} = any (reasons)`),
    ifGiven(text, (words) => sql`text ~ ${anyCasePattern(words)}`),
    ifGiven(approver, (name) => sql`${name} = any (approved_by)`),
    ifGiven(host, (name) => sql`(${hasHost(sql`hosts`, name)} or request_id in ${ranOffCard(name)})`),
  );
  const indexKeys = and(
    ifGiven(reason, (code) => sql`reasons <> '{}' and reasons @> array[${code}]`),
    ifGiven(text, hasTrigrams),
    ifGiven(approver, (name) => sql`approved_by <> '{}' and approved_by @> array[${name}]`),
    ifGiven(host, (name) => sql`(${hasShortName(sql`hosts`, name)} or request_id = any (array${ranOffCard(name)}))`),
  );
  const wantsActs = kind !== 'request' && (ofRuns ?? host ?? approver) === undefined;
  const actKind = kind ?? (search.withoutPauses ? 'command' : undefined);
  return {
    columns: kind === undefined || kind === 'request' ? and(shared, ofRuns) : sql`false`,
    contents,
    indexKeys,
    acts: wantsActs
      ? (and(
          shared,
          contents,
          ifGiven(actKind, (one) => sql`kind = ${one}`),
        ) ?? sql`true`)
      : sql`false`,
  };
}

function ifGiven<Value>(value: Value | undefined, toCondition: (value: Value) => SQL | undefined): SQL | undefined {
  return value === undefined ? undefined : toCondition(value);
}

/** As a number, since the drivers write a time after the year 9999 in a form that PostgreSQL refuses. */
function instant(at: number): SQL {
  return sql`to_timestamp(${at}::float8 / 1000)`;
}

function isPerson(person: string): SQL {
  const id = telegramIdIn(person);
  return id === undefined ? eq(requests.person, person) : eq(requests.telegram_id, id);
}

function hasOutcome(outcome: RunState): SQL {
  if (outcome === 'successful') return sql`outcome = 'successful' and request_id not in ${PARTIAL_SUCCESSES}`;
  if (outcome === 'partial') return sql`(outcome = 'partial' or request_id = any (array${PARTIAL_SUCCESSES}))`;
  return eq(requests.outcome, outcome);
}

function olderThan(id: string): SQL {
  const seq = seqOfAct(id);
  const at =
    seq === undefined
      ? sql`(select requested_at from audit_requests where request_id = ${id})`
      : sql`(select at from audit_events where seq = ${seq})`;
  return sql`(requested_at, request_id) < (${at}, ${id})`;
}

/** An address matches only whole. A name also matches the longer names that begin with it and a dot. */
function hasHost(hosts: SQL, host: string): SQL {
  if (isHostAddress(host)) return sql`${host} = any (${hosts})`;
  const listed = sql`',' || array_to_string(${hosts}, '.,') || '.'`;
  return sql`strpos(lower((${listed}) collate "C"), lower(${`,${host}.`} collate "C")) > 0`;
}

function hasShortName(hosts: SQL, host: string, compare = sql`@>`): SQL {
  return sql`audit_short_names(${hosts}) collate "C" ${compare} audit_short_names(array[${host}])`;
}

/** The requests whose jobs ran on this host although it was not on their cards. */
function ranOffCard(host: string): SQL {
  const own = sql`array[host]`;
  return sql`(select request_id from host_results where off_card and ${hasShortName(own, host, sql`=`)} and ${hasHost(own, host)})`;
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
