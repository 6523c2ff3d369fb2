import type pg from 'pg';
import { UserError } from '../../lib/user-error.js';

const ROUNDS = 3;

/**
 * The leader's lock, LISTEN and the time-outs belong to a session, which a pooler in transaction mode lends to
 * others. No pooler tells its mode, so two connections look whether each keeps a server process to itself.
 */
export async function requireOwnSession(client: pg.ClientBase, connect: () => Promise<pg.Client>): Promise<void> {
  const ours = await serverProcess(client);
  // A pooler makes up the id that it gives at the start.
  if ('processID' in client && client.processID === ours) return;
  const other = await connect();
  try {
    for (let round = 0; round < ROUNDS; round++) {
      if ((await serverProcess(client)) !== ours || (await serverProcess(other)) === ours) {
        throw new UserError(
          "The pooler shares sessions between connections, where the leader's lock, LISTEN and time-outs cannot hold. " +
            'Set pool_mode = session for this database, or point DATABASE_URL at PostgreSQL itself.',
          1,
        );
      }
    }
  } finally {
    await other.end();
  }
}

async function serverProcess(client: pg.ClientBase): Promise<number | undefined> {
  return (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid;
}
