import { expect, test } from 'vitest';
import { findAccessChanges } from '../../../src/authoring/impact/access.js';
import { replay } from '../../../src/authoring/impact/replay.js';
import { interlock } from '../../support/cli.js';
import { POSTGRES_URL } from '../../support/database.js';
import { folderWith } from '../../support/folder.js';
import { exampleFiles, exampleRulebook } from '../../support/rulebook.js';
import { intent, startWorld } from '../../support/world.js';

const NGINX = 'playbooks.restart-nginx';

test('logged decisions are replayed where their facts answer, and never guessed where they do not', async () => {
  const { as, db, rulebook, model, environment, edit } = await startWorld({ withModel: true });
  await as('senior1').runs('restart nginx on prod');
  await edit({ 'environments.dev.max_hosts': 500 });
  await as('senior1').getsCard('restart nginx on prod');
  await as('engineer1').asks('restart nginx on prod', 'environment_forbidden');
  model.answers(intent('zebra-wipe', 'dev'));
  await as('junior1').asks('zebra wipe on dev', 'unknown_playbook');

  const under = (edits, since = 0) => replay(db, rulebook, exampleRulebook(edits), since);
  expect(await under({})).toEqual({ decisions: 4, changed: 0, cannot_tell: 0, skipped: 0, changes: [] });
  expect((await under({}, Date.now() + 60_000)).decisions).toBe(0);

  const denied = (...reasons) => ({ verdict: 'denied', reasons });
  const open = (...gaps) => ({ verdict: 'cannot_tell', gaps });
  const cases = [
    [{ 'environments.prod.rate_limit': '1/hour' }, 1, denied('rate_limited')],
    [{ 'environments.prod.max_hosts': 1 }, 2, denied('too_many_hosts')],
    [{ 'people.senior1.until': '2020-01-01' }, 2, denied('access_expired')],
    [{ 'environments.prod.approvals': 1 }, 2, { verdict: 'allowed', approvals: 1 }],
    [{ 'environments.prod.require_ticket': 'OPS-\\d+' }, 2, { verdict: 'asked', missing: ['ticket'] }],
    [{ 'environments.prod.rate_limit': '3/day' }, 2, open('rate_window')],
    [{ 'environments.prod.promote_from': 'staging' }, 2, open('promotion')],
    [{ 'environments.prod.inventory': 'Other' }, 2, open('inventory')],
    [{ 'environments.prod.group': 'live' }, 2, open('hosts')],
    [{ 'targets.web.group': 'edge' }, 2, open('hosts')],
    [{ [`${NGINX}.template`]: 'Other' }, 2, open('template')],
    [{ 'environments.prod.roles': ['senior', 'engineer'] }, 1, open('no_facts')],
  ];
  for (const [edits, count, after] of cases)
    expect((await under(edits)).changes, JSON.stringify(edits)).toMatchObject([{ count, after }]);

  const gone = await under({ 'people.junior1': undefined });
  expect(gone.changes).toMatchObject([{ playbook: null, after: denied('unknown_user'), people: ['junior1'] }]);
  expect(JSON.stringify(gone)).not.toContain('zebra');

  if (POSTGRES_URL) {
    const { out } = await interlock(['impact', folderWith(exampleFiles(cases[1][0])), '--since', '1d'], {
      env: environment,
    });
    expect(out).toMatch(/version 2[^]*Replayed: 4. Would change: 2[^]*denied: `too_many_hosts`/);
  }
});

test('access is grouped by who gains or loses it, and an end date counts', () => {
  const proposed = exampleRulebook({
    [`${NGINX}.roles`]: ['junior', 'engineer', 'senior'],
    'people.security1.until': '2020-01-01',
    'roles.engineer': { can: ['pause'] },
    'playbooks.vacuum-db.environments': ['staging'],
    'playbooks.vacuum-db.template': 'Vacuum (staging)',
  });
  expect(findAccessChanges(exampleRulebook(), proposed, Date.now())).toEqual({
    access: [
      { change: 'gains', people: ['junior1'], environment: 'dev', playbooks: ['restart-nginx'] },
      { change: 'loses', people: ['senior1', 'senior2'], environment: 'prod', playbooks: ['vacuum-db'] },
    ],
    rights: [
      { change: 'loses', right: 'audit', people: ['security1'] },
      { change: 'gains', right: 'pause', people: ['engineer1'] },
      { change: 'loses', right: 'pause', people: ['security1'] },
    ],
  });
});
