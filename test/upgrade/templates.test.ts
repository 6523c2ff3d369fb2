// What the release chained of its templates, and its open cards, whose fingerprints have no salt.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appendEvents } from '../../src/store/events.js';
import { OPS_CHAT, ROOT } from '../support/rulebook.js';
import { restoreData, saved, startUpgradedWorld } from './support.js';

const FIND_CHAINED = /```sql\n([^`]*ownVars[^`]*)```/.exec(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8'))[1];

test("an old card survives a survey's stored types but no real change, and the changelog finds old secrets", async () => {
  const { as, awx, db, events, jobOf, oldMessage } = await startUpgradedWorld(await restoreData());
  const [egor, template] = [as('egor', { chat: OPS_CHAT }), awx.template('Deploy application')];

  // The release read these as the same choices, and would have sent text.
  template.survey[1].choices = [true, false];
  egor.presses(oldMessage(saved.card));
  const job = await jobOf('egor');
  expect(awx.jobs.get(job).settings.extra_vars).toEqual({ version: '1.12', run_migrations: false });
  const { request_id } = (await events('launched')).find(({ data }) => data.job_id === job);
  const hashes = (await events()).flatMap((event) => (event.request_id === request_id && event.data.plan_hash) || []);
  expect(hashes).toEqual(Array(4).fill(hashes[0]));

  template.extra_vars = 'phrase: hunter';
  as('senior2').presses(oldMessage(saved.approval));
  await as('senior1').sees('Approved by senior2');
  await as('senior1').sees('plan_changed');
  await as('senior1').sees('phrase (variable)');

  const { data } = (await events('decision')).find((event) => event.data.facts?.template.name === template.name);
  data.facts.template.ownVars = { db_url: 'postgres://app:PASS@db/app' };
  await appendEvents(db, [{ kind: 'decision', actor: 'ann', data: { facts: data.facts } }]);
  expect((await db.query(FIND_CHAINED)).filter((row) => row.template === template.name)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'db_url', value: 'postgres://app:PASS@db/app' }),
      expect.objectContaining({ name: 'run_migrations', value: ['true', 'false'] }),
      expect.objectContaining({ name: '(hash)', value: null }),
    ]),
  );
});
