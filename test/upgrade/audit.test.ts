import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { interlock } from '../support/cli.js';
import { POSTGRES_URL } from '../support/database.js';
import { restoreData } from './support.js';

test.runIf(POSTGRES_URL)(
  "an auditor's role from 0.1.0 finds that release's refused commands and stray hosts",
  async () => {
    const settings = await restoreData();
    const client = new pg.Client(settings.DATABASE_URL);
    await client.connect();
    onTestFinished(() => client.end());
    // The fixture has neither, so they are logged here as the release logged them.
    const { rows } = await client.query(
      `select request_id, data from audit_events where data->>'status' = 'successful'`,
    );
    const [{ request_id: requestId, data }] = rows;
    const events = [
      { kind: 'outcome', requestId, actor: 'interlock', data: { ...data, extra_hosts: ['stray-01'] } },
      { kind: 'command_refused', actor: 'engineer1', data: { command: 'pause', reasons: ['right_missing'] } },
    ];
    await client.query('select audit_append($1)', [JSON.stringify(events)]);
    await client.query(`do $$ begin create role interlock_audit_reader;
    exception when duplicate_object or unique_violation then null; end $$;
    grant select on audit_events, audit_texts, audit_requests, rulebooks to interlock_audit_reader`);
    const DATABASE_URL = `${settings.DATABASE_URL}?options=${encodeURIComponent('-c role=interlock_audit_reader')}`;
    const audit = async (...args) => (await interlock(['audit', ...args], { env: { ...settings, DATABASE_URL } })).out;

    expect(await audit('list', '--kind', 'command')).toContain('right_missing: Their roles lack the right');
    expect(await audit('list', '--host', 'stray-01')).toContain('Start the upgraded bot once');
    expect((await interlock(['db', 'init'], { env: settings })).status).toBe(0);
    expect(await audit('list', '--host', 'stray-01')).toMatch(new RegExp(`${requestId} .* partial `));
    expect(await audit('show', requestId)).toMatch(/job_url +http.*Not on the card \(1\): stray-01/s);
  },
);
