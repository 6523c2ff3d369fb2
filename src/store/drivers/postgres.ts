import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { SECOND } from '../../lib/time.js';
import { wait } from '../../lib/waiting.js';
import { batching } from '../batching.js';
import { LOCKS, MIGRATIONS, toJsonb, type Database, type Orm, type Routine, type Session } from '../database.js';

/** A leader that falls silent for this long loses its session, and with it the lead. */
const LEADER_SILENCE_MS = 6 * SECOND;
const LEADER_DRAIN_MS = 4 * SECOND;
const LEADER_PING_MS = SECOND / 2;

/** `impatient`: for the bot, where a hung query or a frozen process must not hold the locks. */
export function openPostgres(url: string, { impatient = false } = {}): Database {
  const connection = {
    connectionString: url,
    application_name: 'interlock',
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
  };
  const patience = impatient
    ? {
        query_timeout: 20 * SECOND,
        statement_timeout: 15 * SECOND,
        idle_in_transaction_session_timeout: LEADER_SILENCE_MS,
        // Shorter, or a frozen process's waiting transactions would each be granted the lock in turn, and sit on it.
        lock_timeout: LEADER_SILENCE_MS - SECOND,
      }
    : {};
  const pool = new pg.Pool({ ...connection, ...patience, max: 10, idleTimeoutMillis: 60 * SECOND });
  // A broken connection also fails its next query, which is where it is dealt with. Unheard, it would end the process.
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  async function alone(config: pg.ClientConfig, work: (client: pg.Client) => Promise<void>): Promise<void> {
    const client = new pg.Client({ ...connection, ...config }).on('error', ignore);
    await client.connect();
    try {
      await work(client);
    } finally {
      await client.end();
    }
  }

  return {
    ...sessionOn(pool),
    call: sharingCalls(pool),
    orm: drizzle(pool),
    embedded: false,

    async transaction(work) {
      const client = await pool.connect();
      let broken = false;
      try {
        // The gate and the chain read after taking a lock, and must see its last holder's commit.
        await client.query('begin isolation level read committed');
        const result = await work(sessionOn(client));
        await client.query('commit');
        return result;
      } catch (error) {
        await client.query('rollback').catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },

    migrate: () =>
      alone({}, async (client) => {
        const { migrate } = await import('drizzle-orm/node-postgres/migrator');
        await client.query(`select pg_advisory_lock(${LOCKS.migration})`);
        await migrate(drizzle(client), MIGRATIONS);
      }),

    lead: (signal, onNotify, work) =>
      alone({ query_timeout: LEADER_SILENCE_MS / 2 }, async (client) => {
        await client.query(`set idle_session_timeout = ${LEADER_SILENCE_MS}`);
        while (
          !(await client.query<{ won: boolean }>(`select pg_try_advisory_lock(${LOCKS.leader}) as won`)).rows[0]?.won
        ) {
          await wait(LEADER_PING_MS, signal);
          if (signal.aborted) return;
        }
        await client.on('notification', onNotify).query('listen interlock');

        const term = new AbortController();
        const end = (): void => term.abort();
        client.on('error', end);
        const ping = setInterval(() => void client.query('select').catch(end), LEADER_PING_MS);
        // The lead outlasts `signal` while the work drains, but not for a slow call: nobody polls meanwhile.
        const handOver = (): void => void client.query('select pg_advisory_unlock_all()').catch(ignore);
        let handingOver: NodeJS.Timeout | undefined;
        term.signal.addEventListener('abort', () => (handingOver = setTimeout(handOver, LEADER_DRAIN_MS)));
        signal.addEventListener('abort', end);
        try {
          if (!signal.aborted) await work(term.signal);
        } finally {
          clearInterval(ping);
          clearTimeout(handingOver);
          signal.removeEventListener('abort', end);
        }
      }),

    close: () => pool.end(),
  };
}

/** Under load a round trip costs more than these routines do, and none of them can fail for one argument alone. */
function sharingCalls(pool: pg.Pool): Session['call'] {
  const shared = new Map(
    (['stored_facts', 'inbox_next', 'outbox_next'] as const).map(
      (routine): [Routine, (argument: unknown) => Promise<unknown>] => [
        routine,
        batching(async (batch) => {
          const text = `select ${routine}(argument) from jsonb_array_elements($1) argument`;
          const values = [toJsonb(batch.map(({ item }) => item))];
          const { rows } = await pool.query<[unknown]>({ name: `${routine}_each`, text, values, rowMode: 'array' });
          batch.forEach(({ resolve }, index) => resolve(rows[index]?.[0]));
        }),
      ],
    ),
  );
  const alone = sessionOn(pool);
  return <Result>(routine: Routine, argument: unknown) =>
    (shared.get(routine)?.(argument) ?? alone.call(routine, argument)) as Promise<Result>;
}

function sessionOn(client: pg.Pool | pg.PoolClient): Session {
  return {
    get orm(): Orm {
      return drizzle(client);
    },
    async call<Result>(routine: Routine, argument: unknown): Promise<Result> {
      const query = {
        name: routine,
        text: `select ${routine}($1)`,
        values: [toJsonb(argument)],
        rowMode: 'array' as const,
      };
      const { rows } = await client.query<[Result]>(query);
      return rows[0]?.[0] as Result;
    },
    async query<Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
      return (await client.query(text, [...values])).rows as Row[];
    },
  };
}

function ignore(): void {
  return undefined;
}
