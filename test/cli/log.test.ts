import { DrizzleQueryError } from 'drizzle-orm/errors';
import { HttpError } from 'grammy';
import { expect, test } from 'vitest';
import { describeFault } from '../../src/cli/fault.js';
import { createLog } from '../../src/cli/log.js';
import { createMask } from '../../src/domain/mask.js';

function logged(write) {
  const lines: string[] = [];
  write(createLog('info', createMask(['our-own-token']), { write: (line) => lines.push(line) }));
  return lines.join('');
}

const failedQuery = new DrizzleQueryError('insert into inbox', ['private\n at words'], new Error('disk full'));

test('a failed query is logged by its cause, without its parameters', () => {
  const lines = logged((log) => {
    log.error({ err: failedQuery }, 'not stored');
    log.error({ err: failedQuery });
    log.error(failedQuery);
  });
  expect(lines.match(/disk full/g)).toHaveLength(3);
  expect(lines).not.toMatch(/private|words/);
});

test("a client's error loses its request and its token", () => {
  const cause = Object.assign(new Error('GET /our-own-token failed'), { code: 'ECONNRESET', config: { a: 'body' } });
  const line = logged((log) => log.warn({ err: new HttpError('Network request failed', cause) }, 'no answer'));
  expect(JSON.parse(line).err.cause).toMatchObject({ message: 'GET /[masked] failed', code: 'ECONNRESET' });
  expect(line).not.toMatch(/our-own-token|config/);
});

test('a masked line is still JSON', () => {
  const line = logged((log) => log.info({ text: 'password=abc', deep: [{ api_key: 'abc' }], n: 1 }, 'our-own-token'));
  expect(JSON.parse(line)).toMatchObject({
    text: 'password=[masked]',
    deep: [{ api_key: '[masked]' }],
    n: 1,
    msg: '[masked]',
  });
});

test('a fault is described in one masked line', () => {
  expect(describeFault(failedQuery)).toBe('A database query failed: disk full');
  expect(describeFault(new Error('no\npostgres://a:b@db'))).toBe('no postgres://a:[masked]@db');
});
