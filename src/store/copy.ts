import { UserError } from '../lib/user-error.js';
import type { Database, Session } from './database.js';

const PAGE_ROWS = 500;

/** Both are quoted for SQL by the server. */
interface Table {
  readonly name: string;
  readonly columns: string;
}

/** Copies every table and sequence of a migrated database into an empty one, whole or not at all. Returns the rows. */
export async function copyDatabase(source: Database, target: Database): Promise<number> {
  // Asked before migrating too, so that somebody else's database is left as it was.
  await refuseUnlessEmpty(target);
  await target.migrate();
  const tables = await tablesOf(source);
  return target.transaction(async (to) => {
    await to.query(`lock table ${tables.map(({ name }) => name).join(', ')} in exclusive mode`);
    await refuseUnlessEmpty(to);
    let rows = 0;
    for (const table of tables) rows += await source.transaction((from) => copyRows(from, to, table));

    const sequences = await source.query<{ name: string; last: string }>(
      `select quote_ident(sequencename) as name, last_value::text as last from pg_sequences
       where schemaname = current_schema() and last_value is not null`,
    );
    for (const { name, last } of sequences) await to.query('select setval($1::regclass, $2::bigint)', [name, last]);
    return rows;
  });
}

/** In the order of their making, so that a table follows those that it refers to. */
function tablesOf(session: Session): Promise<Table[]> {
  return session.query(
    `select quote_ident(c.relname) as name, string_agg(quote_ident(a.attname), ', ' order by a.attnum) as columns
     from pg_class c join pg_namespace n on n.oid = c.relnamespace join pg_attribute a on a.attrelid = c.oid
     where n.nspname = current_schema() and c.relkind = 'r' and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
     group by c.oid, c.relname order by c.oid`,
  );
}

async function refuseUnlessEmpty(session: Session): Promise<void> {
  for (const { name } of await tablesOf(session)) {
    if ((await session.query(`select 1 from ${name} limit 1`)).length === 0) continue;
    throw new UserError(
      `The database at DATABASE_URL is not empty: ${name} has rows. Nothing was copied. Create a new database, and ` +
        'copy before the bot first starts on it.',
      1,
    );
  }
}

/** Rows travel in PostgreSQL's own text form: JavaScript's values would lose microseconds and large numbers. */
async function copyRows(from: Session, to: Session, { name, columns }: Table): Promise<number> {
  await from.query(`declare copied no scroll cursor for select whole_row::text as text from ${name} whole_row`);
  for (let rows = 0; ;) {
    const page = await from.query<{ text: string }>(`fetch ${PAGE_ROWS} from copied`);
    if (page.length === 0) {
      await to.query(`analyze ${name}`);
      return rows;
    }
    await to.query(
      `insert into ${name} (${columns}) overriding system value select ${columns} from unnest($1::text[]::${name}[])`,
      [page.map(({ text }) => text)],
    );
    rows += page.length;
  }
}
