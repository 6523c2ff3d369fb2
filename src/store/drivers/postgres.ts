import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import { SECOND } from '../../lib/time.js';
import { wait } from '../../lib/waiting.js';
import { MIGRATIONS, WORK_CHANNEL, type Database, type Session } from '../database.js';
import { refusesWrites } from '../errors.js';
import { LOCKS } from '../locks.js';
import { requireOwnSession } from './pooler.js';

/** A leader that falls silent for this long loses its session, and with it the lead. */
const LEADER_SILENCE_MS = 6 * SECOND;
const LEADER_DRAIN_MS = 4 * SECOND;
const LEADER_PING_MS = SECOND / 2;

/** Set by statements, since a pooler refuses or drops start-up parameters. */
const TIMEOUTS = [
  `set statement_timeout = ${15 * SECOND}`,
  `set idle_in_transaction_session_timeout = ${LEADER_SILENCE_MS}`,
  // Shorter, or a frozen process's waiting transactions would each be granted the lock in turn, and sit on it.
  `set lock_timeout = ${LEADER_SILENCE_MS - SECOND}`,
].join(';');

/** `impatient`: for the bot, where a hung query or a frozen process must not hold the locks. */
export function openPostgres(url: string, { impatient = false } = {}): Database {
  const connection = {
    connectionString: url,
    application_name: 'interlock',
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
  };
  const connect = async (config: pg.ClientConfig): Promise<pg.Client> => {
    const client = new pg.Client({ ...connection, ...config }).on('error', ignore);
    await client.connect();
    return client;
  };
  const checkSession = (client: pg.ClientBase): Promise<void> =>
    requireOwnSession(client, () => connect({ query_timeout: LEADER_SILENCE_MS / 2 }));

  // Once is enough for the pool. The leader's connection is checked before every term.
  let checked: Promise<void> | undefined;
  async function setTimeouts(client: pg.ClientBase): Promise<void> {
    client.on('error', ignore);
    await (checked ??= checkSession(client).catch((error: unknown) => {
      checked = undefined;
      throw error;
    }));
    await client.query(TIMEOUTS);
  }

  const patience: object = impatient ? { query_timeout: 20 * SECOND, onConnect: setTimeouts } : {};
  const pool = new pg.Pool({ ...connection, ...patience, max: 10, idleTimeoutMillis: 60 * SECOND });
  // A broken connection also fails its next query, which is where it is dealt with. Unheard, it would end the process.
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  async function onOwnConnection(config: pg.ClientConfig, work: (client: pg.Client) => Promise<void>): Promise<void> {
    const client = await connect(config);
    try {
      await checkSession(client);
      await work(client);
    } finally {
      await client.end();
    }
  }

  return {
    ...sessionOn(pool),
    embedded: false,

    // Not Drizzle's own, which would hide the first error behind a failed rollback, and reuse that connection.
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
        // A connection stays read-only after the setting is mended, or the address has moved to the new primary.
        broken = refusesWrites(error);
        await client.query('rollback').catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },

    migrate: () =>
      onOwnConnection({}, async (client) => {
        await client.query(`select pg_advisory_lock(${LOCKS.migration})`);
        await migrate(drizzle(client), MIGRATIONS);
      }),

    lead: (signal, onNotify, work) =>
      onOwnConnection({ query_timeout: LEADER_SILENCE_MS / 2 }, async (client) => {
        if (await waitForLead(client, signal)) await holdLead(client.on('notification', onNotify), signal, work);
      }),

    close: () => pool.end(),
  };
}

/** False if the signal aborts first. */
async function waitForLead(client: pg.Client, signal: AbortSignal): Promise<boolean> {
  await client.query(`set idle_session_timeout = ${LEADER_SILENCE_MS}`);
  while (!signal.aborted) {
    const { rows } = await client.query<{ won: boolean }>(`select pg_try_advisory_lock(${LOCKS.leader}) as won`);
    if (rows[0]?.won) return true;
    await wait(LEADER_PING_MS, signal);
  }
  return false;
}

async function holdLead(
  client: pg.Client,
  signal: AbortSignal,
  work: (term: AbortSignal) => Promise<void>,
): Promise<void> {
  await client.query(`listen ${WORK_CHANNEL}`);
  const term = new AbortController();
  const end = (): void => term.abort();
  client.on('error', end);
  signal.addEventListener('abort', end);
  const ping = setInterval(() => void client.query('select').catch(end), LEADER_PING_MS);

  // The lead outlasts `signal` while the work drains, but not for a slow call: nobody polls meanwhile.
  let handOver: NodeJS.Timeout | undefined;
  term.signal.addEventListener('abort', () => {
    handOver = setTimeout(() => void client.query('select pg_advisory_unlock_all()').catch(ignore), LEADER_DRAIN_MS);
  });
  try {
    if (!signal.aborted) await work(term.signal);
  } finally {
    clearInterval(ping);
    clearTimeout(handOver);
    signal.removeEventListener('abort', end);
  }
}

function sessionOn(client: pg.Pool | pg.PoolClient): Session {
  return {
    orm: drizzle(client),
    async query<Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
      return (await client.query(text, [...values])).rows as Row[];
    },
  };
}

function ignore(): void {
  return undefined;
}
