// What the release's runs in staging are worth.
import { test } from 'vitest';
import { DAY } from '../../src/lib/time.js';
import { restoreData, saved, startUpgradedWorld } from './support.js';

test('an old success promotes only a whole target, within the window, and its commit is pinned', async () => {
  const { as, awx, db, oldMessage, passes } = await startUpgradedWorld(await restoreData());
  const [senior, request] = [as('senior2'), 'deploy 1.10 to prod'];
  const ofPass = `environment = 'staging' and doc #>> '{plan,vars,version}' = '1.10'`;
  const setRequest = (key, names) =>
    db.query(`update runs set doc = jsonb_set(doc, '{request,${key}}', '${JSON.stringify(names)}') where ${ofPass}`);

  // The old card showed no commit, so it cannot launch one.
  awx.template('Deploy application').ask_scm_branch_on_launch = true;
  senior.presses(oldMessage(saved.approval));
  await senior.sees('Approved by senior2');
  await as('senior1').sees('Approved by senior2');
  await as('senior1').sees('plan_changed');
  await as('senior1').sees('The plan has changed', /Commit: [0-9a-f]{40}, which passed in staging/);

  await setRequest('targets', ['stg-app-01', 'stg-app-02', 'stg-app-03']);
  await senior.asks(request, 'not_promoted');
  await setRequest('targets', ['app']);
  await setRequest('except', ['stg-app-04']);
  await senior.asks(request, 'not_promoted');
  await setRequest('except', []);
  senior.presses(await senior.getsCard(request), 1);
  await senior.sees('Nothing was launched');
  passes(30 * DAY);
  await senior.asks(request, 'not_promoted', 'passed over 30 days ago');
});
