import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A PostgreSQL server of the run's own, with the default durability settings. */
export async function startCluster(folder: string) {
  const bin = serverPrograms();
  const data = join(folder, 'postgres');
  mkdirSync(data, { mode: 0o700 });
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: idOfPostgres('-u'), gid: idOfPostgres('-g') } : undefined;
  if (owner) chownSync(data, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder };
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(bin, program), ['-D', data, ...args], options);

  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const start = () => run('pg_ctl', '-w', '-l', join(data, 'server.log'), '-o', settings, 'start');
  const crash = ['-m', 'immediate', 'stop'];
  process.once('exit', () => spawnSync(join(bin, 'pg_ctl'), ['-D', data, ...crash], options));
  await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  await start();

  return {
    url,
    start,
    crash: () => run('pg_ctl', ...crash),
    async query(sql: string) {
      const client = new pg.Client(url).on('error', () => undefined);
      await client.connect();
      try {
        return (await client.query(sql)).rows;
      } finally {
        await client.end();
      }
    },
  };
}

function serverPrograms(): string {
  const packaged = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const found = [...(process.env.PATH ?? '').split(delimiter), ...packaged].find((dir) =>
    ['initdb', 'pg_ctl'].every((program) => existsSync(join(dir, program))),
  );
  if (!found)
    throw new Error('initdb and pg_ctl were not found. Install PostgreSQL 15 or later, and put them on PATH.');
  return found;
}

function idOfPostgres(which: '-u' | '-g'): number {
  return Number(execFileSync('id', [which, 'postgres'], { encoding: 'utf8' }));
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
