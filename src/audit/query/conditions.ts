import { parseEndTime, parseTime, type RequestFilters } from './filters.js';

const THIRD_CHARACTERS = ' 0123456789abcdefghijklmnopqrstuvwxyz';

/** SQL conditions on `audit_requests`. What people gave is only ever in `values`. */
export class Conditions {
  readonly values: unknown[] = [];

  /** Those that an index answers, newest first. */
  ordered(filters: RequestFilters, now: number): string[] {
    const { job, ticket, since, until, before } = filters;
    const found = (['person', 'playbook', 'environment', 'verdict', 'outcome'] as const).flatMap((column) =>
      filters[column] === undefined ? [] : `${column} = ${this.bind(filters[column])}`,
    );
    if (job !== undefined) found.push(`job_id = ${this.bind(job)}`);
    if (ticket !== undefined) found.push(`lower(ticket) = lower(${this.bind(ticket)})`);
    if (since !== undefined) found.push(`requested_at >= ${this.bind(new Date(parseTime(since, now)))}`);
    if (until !== undefined) found.push(`requested_at < ${this.bind(new Date(parseEndTime(until, now)))}`);
    if (before !== undefined) {
      const id = this.bind(before);
      found.push(
        `(requested_at, request_id) < ((select requested_at from audit_requests where request_id = ${id}), ${id})`,
      );
    }
    return found;
  }

  /** Those that look inside a column. They are cheap for one row, and use no index. */
  inside({ host, reason, text }: RequestFilters): string[] {
    const found: string[] = [];
    if (reason !== undefined) found.push(`${this.bind(reason)} = any (reasons)`);
    if (text !== undefined) found.push(`text ~ ${this.bind(anyCase(text))}`);
    if (host !== undefined) {
      found.push(
        /^[\d.]+$/.test(host)
          ? `${this.bind(host)} = any (hosts)`
          : `strpos(lower((',' || array_to_string(hosts, '.,') || '.') collate "C"), lower(${this.bind(`,${host}.`)} collate "C")) > 0`,
      );
    }
    return found;
  }

  /** What the `inside` conditions imply, in the form that the inverted indexes answer, in no order. */
  narrowing({ host, reason, text }: RequestFilters): string[] {
    const found: string[] = [];
    if (reason !== undefined) found.push(`reasons <> '{}' and reasons @> array[${this.bind(reason)}]`);
    if (host !== undefined)
      found.push(`audit_short_names(hosts) collate "C" @> audit_short_names(array[${this.bind(host)}])`);
    // A trigram with a space marks an end of the whole text. Two characters are the start of some trigram.
    const length = Array.from(text ?? '').length;
    if (length >= 2) {
      const own = `unnest(audit_trigrams(${this.bind(text)})) t`;
      const keys =
        length > 2
          ? `@> array(select t from ${own} where t not like '% %')`
          : `&& array(select left(t, 2) || c from ${own}, string_to_table('${THIRD_CHARACTERS}', null) c where t not like ' %')`;
      found.push(`audit_trigrams(text) collate "C" ${keys}`);
    }
    return found;
  }

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** A pattern for the text in either case. It is spelt out because a database in the C locale folds only ASCII. */
function anyCase(text: string): string {
  return Array.from(text, (character) => {
    if (/[её]/i.test(character)) return '[еёЕЁ]';
    if (character === ' ') return '[ \\n\\t\u00a0]';
    if (/[!-/:-@[-`{-~]/.test(character)) return `\\${character}`;
    const cases = [character.toLowerCase(), character.toUpperCase()].filter((form) => form.length === character.length);
    return `[${[...new Set([character, ...cases])].join('')}]`;
  }).join('');
}
