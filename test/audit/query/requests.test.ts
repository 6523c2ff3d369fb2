import { expect, onTestFinished, test } from 'vitest';
import { seedAudit } from '../../../bench/audit-seed.js';
import { requestFilters } from '../../../src/audit/query/filters.js';
import { listRequests, streamRequests } from '../../../src/audit/query/requests.js';
import { readTimeline } from '../../../src/audit/query/timeline.js';
import { openPostgres } from '../../../src/store/drivers/postgres.js';
import { Store } from '../../../src/store/store.js';
import { freshDatabase, POSTGRES_URL } from '../../support/database.js';
import { logRequest } from '../support.js';

const NOW = Date.parse('2027-03-10T12:00Z');

/** Both ways of reading, which use different plans, must agree. */
async function matching(db, given) {
  const filters = requestFilters.parse(given);
  const streamed = [];
  await streamRequests(db, filters, NOW, async (rows) => void streamed.push(...rows));
  const paged = [];
  for (let page; !page || page.next; paged.push(...page.rows))
    page = await listRequests(db, { ...filters, limit: 7, before: page?.next }, NOW);
  expect(paged).toEqual(streamed);
  return streamed;
}

async function checkFilters(db) {
  const store = new Store(db);
  const at = (day) => ({ requested_at: `2027-03-${day}T09:00:00.000Z` });
  const a = await logRequest(store, 'Всё ещё: ПЕРЕЗАПУСТИ Nginx', {
    ...at('01'),
    hosts: ['Web-01.example.com', '10.0.0.1'],
    playbook: 'restart-nginx',
    environment: 'prod',
    job_id: 7,
    outcome: 'failed',
    ticket: 'OPS-1',
    approved_by: ['senior2'],
  });
  const b = await logRequest(store, 'disk 100% on web_01 (É)\nnow', {
    ...at('05'),
    person: 'senior1',
    hosts: ['web-011', 'web-01.other.org'],
  });
  const c = await logRequest(store, 'disk 1000 on web-01 \\d', {
    ...at('10'),
    verdict: 'denied',
    reasons: ['frozen', 'paused'],
  });

  for (const [given, expected] of [
    [{}, [c, b, a]],
    [{ person: ' senior1 ', text: '' }, [b]],
    [{ person: `x' or '1'='1` }, []],
    [{ playbook: 'restart-nginx', environment: 'prod', outcome: 'failed', job: '7', ticket: 'ops-1' }, [a]],
    [{ verdict: 'denied' }, [c]],
    [{ reason: 'paused' }, [c]],
    [{ host: 'WEB-01' }, [b, a]],
    [{ host: 'web-01.example.com' }, [a]],
    [{ host: 'web-0' }, []],
    [{ host: '10.0.0.1' }, [a]],
    [{ host: '10' }, []],
    [{ approver: 'senior2' }, [a]],
    [{ person: 'telegram:102', verdict: 'Refused' }, [c]],
    [{ until: '9999-12-31' }, [c, b, a]],
    [{ since: '12h' }, [c]],
    [{ since: '7d', until: '2027-03-05' }, [b]],
    [{ until: '2027-03-05T11:00+03:00' }, [a]],
    [{ text: 'перезапусти NGINX' }, [a]],
    [{ text: 'ВСЕ ЕЩЕ' }, [a]],
    [{ text: 'пёрезап' }, [a]],
    [{ text: 'пер' }, [a]],
    [{ text: 'ЕЩ' }, [a]],
    [{ text: 'nx' }, [a]],
    [{ text: 'perezapusti' }, []],
    [{ text: '100%' }, [b]],
    [{ text: 'web_01' }, [b]],
    [{ text: '%' }, [b]],
    [{ text: '(é) now' }, [b]],
    [{ text: '\\d' }, [c]],
    [{ text: 'd.sk' }, []],
    [{ text: '***=[^' }, []],
  ])
    expect(
      (await matching(db, given)).map((row) => row.request_id),
      JSON.stringify(given),
    ).toEqual(expected);
}

test('each filter finds what it names and no more', async () => checkFilters(await freshDatabase()));

test.runIf(POSTGRES_URL)('so it does in the C locale, which also indexes Russian', async () => {
  const server = openPostgres(POSTGRES_URL);
  const url = new URL(`test_c_${process.pid}`, POSTGRES_URL);
  await server.query(`create database test_c_${process.pid} template template0 locale 'C' encoding 'UTF8'`);
  const db = openPostgres(url.href);
  onTestFinished(async () => {
    await db.close();
    await server.query(`drop database test_c_${process.pid} with (force)`).finally(() => server.close());
  });
  await db.migrate();
  await checkFilters(db);
  expect((await db.query(`select audit_trigrams('ПРОД') as keys`))[0].keys).toEqual(
    expect.arrayContaining(['pro', 'rod']),
  );
});

test('pages neither skip nor repeat requests of the same instant', async () => {
  const db = await freshDatabase();
  await seedAudit(db, { requests: 60, now: NOW, days: 0 });
  const all = await matching(db, {});
  expect(new Set(all.map((row) => row.request_id)).size).toBe(60);
  expect(await matching(db, { text: 'NGINX' })).toEqual(all.filter(({ text }) => text.includes('nginx')));

  const launched = all.find(({ job_id }) => job_id !== null);
  const { request, events } = await readTimeline(db, launched.request_id);
  expect(request).toEqual(launched);
  expect(events.slice(0, 5).map(({ kind }) => kind)).toEqual(['message', 'reading', 'decision', 'message', 'yes']);
  expect(events[0].text).toBe(launched.text);
  expect(await readTimeline(db, 'no\0such')).toBeUndefined();
});

test('matches far behind the newest requests are found, with a time limit or without', async () => {
  const db = await freshDatabase();
  // One a minute, going back: the host is in every 1000th, and in a run of old ones.
  await db.query(
    `insert into audit_requests (request_id, requested_at, verdict, reasons, hosts, extra_vars, check_mode, approved_by)
     select n, $1::timestamptz - n * interval '1 minute' - case when n > 10000 then interval '1 year' else '0' end, 'allowed', '{}',
       case when n % 1000 = 0 or n > 10000 then '{web-01}'::text[] else '{}' end, '{}', false, '{}'
     from generate_series(1, 10100) n`,
    [new Date(NOW)],
  );
  const found = async (more) =>
    (await listRequests(db, { host: 'web-01', limit: 12, ...more }, NOW)).rows.map((row) => Number(row.request_id));
  const recent = Array.from({ length: 10 }, (_, n) => 1000 * (n + 1));
  expect(await found({})).toEqual([...recent, 10001, 10002]);
  expect(await found({ since: '100d' })).toEqual(recent);
});

test.each([
  { since: 'yesterday' },
  { until: '2027-02-30' },
  { job: '1e3' },
  { limit: '0' },
  { verdict: 'ok' },
  { text: 'a\0' },
  { host: 'a,b' },
  { person: 'x'.repeat(201) },
])('the filter %j is refused by name', (given) =>
  expect(requestFilters.safeParse(given).error.issues[0].path).toEqual(Object.keys(given)),
);
