import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { DAY } from '../../src/lib/time.js';
import { createToken } from '../../src/programs/tokens.js';

export const RESTART = { playbook: 'restart-nginx', environment: 'staging' };

export const operator = (world) => ({ by: 'cli:test', at: world.now() });

export function tokenFor(world, { program = 'agent', person = 'senior1', ...rest } = {}) {
  const grant = { program, person, playbooks: null, environments: null, expiresAt: world.now() + DAY, ...rest };
  return createToken(world.bot.store, grant, operator(world));
}

/** The official client. Having listed the tools, it checks every answer against its output schema. */
export async function connect(url, token) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const raw = (name, args = {}) => client.callTool({ name, arguments: args });
  const call = async (name, args) => (await raw(name, args)).structuredContent;
  return { token, tools, raw, call, asks: (key, args = {}) => call('request_run', { ...RESTART, key, ...args }) };
}

export async function programIn(world, grant = {}) {
  return connect(world.bot.url, await tokenFor(world, grant));
}

export function post(world, path, body, headers = {}) {
  return fetch(new URL(path, world.bot.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

export const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };

export async function statusWith(world, token, body = PING, headers = {}) {
  const reply = await post(world, '/mcp', body, { authorization: `Bearer ${token}`, ...headers });
  await reply.text();
  return reply.status;
}

/** Every row of every table, as text. */
export async function everythingStored({ db }) {
  const tables = await db.query(`select tablename from pg_tables where schemaname = 'public'`);
  const rows = await Promise.all(tables.map(({ tablename }) => db.query(`select t::text from ${tablename} t`)));
  return JSON.stringify(rows);
}
