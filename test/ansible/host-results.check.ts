// Real playbooks, whose events go through the simulated AWX to the bot.
import { expect, test } from 'vitest';
import { connected } from '../awx/support.js';
import { startWorld } from '../support/world.js';
import { HOSTS, runPlaybook } from './runner.js';

const [ONE, TWO, THREE] = HOSTS;
const REQUEST = `restart nginx on ${HOSTS.join(' ')} on staging`;
const TAKEN = 'Check · port 80 is taken';
const third = { broken: [THREE] };
const waitsOnThird = ({ event, event_data: data }) =>
  event === 'runner_on_start' && data.task === 'Wait' && data.host === THREE;

/** A playbook, what goes wrong, the four hosts' results, and what the chat says and does not. */
const CASES = [
  ['plain', third, 'done done failed done', [`Failed (1): ${THREE} · ${TAKEN}`]],
  ['serial', third, 'unfinished unfinished failed not_reached', ['Not reached (1)']],
  ['serial', { ...third, afterSuccess: true }, 'done done failed not_reached', ['Not reached (1)']],
  ['serial-pairs', { broken: [ONE] }, 'failed done done done', [TAKEN]],
  ['serial-then-play', { ...third, afterSuccess: true }, 'unfinished unfinished failed not_reached', [TAKEN]],
  ['any-errors-fatal', third, 'unfinished unfinished failed unfinished', ['Changed, and not seen to finish (3)']],
  // Before ansible-core 2.17, the other hosts go on.
  ['fatal-with-always', third, 'as-marked as-marked failed as-marked', [TAKEN]],
  ['max-fail-percentage', { broken: [TWO] }, 'unfinished failed not_reached not_reached', ['Not reached (2)']],
  ['run-once', {}, 'failed unfinished unfinished unfinished', ['Migrate · the schema is locked']],
  ['rescue', {}, 'done done done done', ['✅'], 'mirror'],
  ['rescue', third, 'done done failed done', ['Roll back · nothing to roll back to'], 'the mirror is down'],
  ['ignored', third, 'done done failed done', [TAKEN], 'no matter'],
  ['facts', { dark: [TWO] }, 'done unreachable done done', [`Unreachable (1): ${TWO}`, 'No route to host']],
  ['ignore-unreachable', { dark: [TWO] }, 'done unreachable done done', ['was partial', 'No route to host']],
  ['handler', third, 'done done failed done', [TAKEN]],
  ['plays', third, 'done done failed done', [TAKEN]],
  ['skipped-plays', {}, 'done done done done', ['was partial', 'were skipped: Tell the chat, Drain']],
  ['check-mode', { dry: true }, 'done done done done', ['skipped these', 'Reload nginx'], /Windows|nothing to change/],
  [
    'slow',
    { broken: [ONE], cancelWhen: waitsOnThird },
    'failed unfinished unfinished unfinished',
    ['cancelled', TAKEN],
  ],
  ['fatal-error', {}, 'unfinished unfinished unfinished unfinished', ['No such handler']],
].map(([playbook, trouble, results, said, unsaid]) => ({ playbook, trouble, results, said, unsaid }));

test.each(CASES)('$playbook: $results', async ({ playbook, trouble, results, said, unsaid }) => {
  const { as, awx, db } = await startWorld();
  if (trouble.afterSuccess) {
    const { ending } = await runPlaybook(playbook, { limit: 'stg-web-05' });
    awx.finish(awx.launchAs('admin', 'Restart nginx'), ending);
  }
  const job = await as('engineer1').launches(trouble.dry ? `dry run ${REQUEST}` : REQUEST);

  const { ending, began, ended } = await runPlaybook(playbook, awx.launches[0].body, trouble);
  awx.finish(job, ending);

  const outcome = await as('engineer1').sees(`Job ${job}`, ...said);
  if (unsaid) expect(outcome.text).not.toMatch(unsaid);
  const stored = await db.query('select host, result from host_results order by host');
  const hostsWith = (kind) => stored.filter(({ result }) => result === kind).map(({ host }) => host);
  expect(ended).toEqual(expect.arrayContaining(hostsWith('done')));
  expect(hostsWith('not_reached')).toEqual(HOSTS.filter((host) => !began.includes(host) && !trouble.dark));
  const expected = results.split(' ').map((result, index) => {
    const host = HOSTS[index];
    return { host, result: result.replace('as-marked', ended.includes(host) ? 'done' : 'unfinished') };
  });
  expect(stored).toEqual(expected);
});

test('a limit of localhost alone fails in Ansible as in the simulated AWX, and reaches nobody', async () => {
  const { ending } = await runPlaybook('localhost', { limit: 'localhost' });
  const { awx, sandbox, launch } = await connected();
  await launch('Restart nginx', { limit: 'localhost' });
  sandbox.finish(1);
  const words = 'leaves us with no hosts to target';
  expect([ending.status, (await awx.job(1)).status]).toEqual(['failed', 'failed']);
  expect(await awx.outputTail(1)).toMatch(words);

  const { as, db } = await startWorld();
  expect((await as('engineer1').runs(REQUEST, ending)).text).toMatch(words);
  expect(await db.query('select distinct result from host_results')).toEqual([{ result: 'not_reached' }]);
});
