import { once } from 'node:events';
import { closeSync, constants, openSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { UserError } from '../../lib/user-error.js';

const BSD_EXCLUSIVE_LOCK = 0x20;

/**
 * PGlite lets a second process open its folder, and then loses rows. The kernel frees this lock when its holder
 * dies, so no stale file ever needs removing. Returns what frees it sooner.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  try {
    if (process.platform !== 'linux' && process.platform !== 'win32') {
      const file = openSync(
        join(folder, '..', 'database.lock'),
        constants.O_CREAT | constants.O_NONBLOCK | BSD_EXCLUSIVE_LOCK,
      );
      return () => closeSync(file);
    }
    const { dev, ino } = statSync(folder, { bigint: true });
    const name = `${process.platform === 'linux' ? '\0' : '\\\\.\\pipe\\'}interlock-${String(dev)}-${String(ino)}`;
    const server = createServer((socket) => socket.destroy())
      .listen(name)
      .unref();
    await once(server, 'listening');
    return () => void server.close();
  } catch (error) {
    if (!['EADDRINUSE', 'EAGAIN'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new UserError(
      `The embedded database in ${folder} is in use by another process. Stop that one first, or use PostgreSQL ` +
        '(set DATABASE_URL), which lets commands run beside the bot.',
      1,
    );
  }
}
