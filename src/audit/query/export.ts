import { stringify } from 'csv-stringify/sync';
import { UserError } from '../../lib/user-error.js';
import { wait } from '../../lib/waiting.js';
import type { Session } from '../../store/database.js';
import { chainHolds, readEventPages, readHashes, type ChainLink, type StoredEvent } from '../chain.js';

export interface ExportOptions {
  readonly format: 'csv' | 'jsonl';
  readonly after: number;
  /** Given, new events are awaited until its signal aborts. */
  readonly follow?: { readonly signal: AbortSignal; readonly everyMs: number };
  readonly onProgress?: (seq: number) => void;
}

const CSV_COLUMNS = ['seq', 'at', 'kind', 'request_id', 'actor', 'text', 'data', 'salt', 'hash'] as const;
/** Spreadsheets skip spaces and invisible characters before a formula, and take the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|[\s\p{C}]*[=+\-@＝＋－＠])/u;

/** The events after one, with their texts, in pieces that end at a line's end. */
export async function* exportEvents(session: Session, options: ExportOptions): AsyncGenerator<string> {
  const { format, after, follow, onProgress } = options;
  const hash = (await readHashes(session, [{ seq: after }])).get(after);
  if (hash === undefined) {
    throw new UserError(
      `The log has no event ${after}. If it once had, it has been cut or restored: run interlock audit verify.`,
      1,
    );
  }
  let last: ChainLink = { seq: after, hash };
  if (format === 'csv') yield stringify([CSV_COLUMNS], { record_delimiter: 'windows' });

  for (;;) {
    for await (const page of readEventPages(session, last.seq)) {
      yield format === 'csv' ? csvRows(page) : jsonLines(page, last);
      last = page.at(-1) ?? last;
      onProgress?.(last.seq);
    }
    if (follow) await wait(follow.everyMs, follow.signal);
    if (!follow || follow.signal.aborted) return;
    if (!(await chainHolds(session, last)))
      throw new UserError(
        `Event ${last.seq} has changed or gone since it was exported. Run interlock audit verify.`,
        1,
      );
  }
}

/** `data` comes last and as it was hashed, so that a checker can cut it out of the line. */
function jsonLines(page: readonly StoredEvent[], before: ChainLink): string {
  return page
    .map(({ seq, at, kind, request_id, actor, text, salt, hash, data }, index) => {
      const previous = (page[index - 1] ?? before).hash;
      return `${safeJson({ seq, at, kind, request_id, actor, text, salt, previous, hash }).slice(0, -1)},"data":${data}}\n`;
    })
    .join('');
}

function csvRows(page: readonly StoredEvent[]): string {
  const asText = (cell: string | number | null): typeof cell =>
    typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : cell;
  return stringify(
    page.map((event) => CSV_COLUMNS.map((column) => asText(event[column]))),
    { quoted_string: true, record_delimiter: 'windows' },
  );
}

/** JSON that also escapes what could steer a terminal, or be taken for the end of a line. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
