// Turns of phrase that need playbooks which neither the example nor the shop has.
import { expect, test } from 'vitest';
import { exampleRulebook } from '../support/rulebook.js';
import { answer, gist, modelSaying, offered, read } from './reader.js';

const playbook = (phrases, vars = {}) => ({
  description: 'A playbook',
  template: 'T',
  environments: ['dev'],
  targets: ['web'],
  roles: ['senior'],
  phrases,
  vars,
});
const count = (...phrases) => ({ type: 'int', default: 1, phrases });
const site = { type: 'str', required: true, choices: ['east', 'west'] };
const rulebook = exampleRulebook({
  'targets.web.phrases': ['ядро'],
  'playbooks.reindex': playbook(['reindex'], { shards: count('shard'), replicas: count('реплика') }),
  'playbooks.reroute': playbook(['switch traffic'], { source: site, dest: site }),
  'playbooks.ship': playbook(['ship build'], { build: { type: 'str', required: true, pattern: 'b\\d+' } }),
  'playbooks.mute': playbook(['заглуши алерты'], { hours: { type: 'float', required: true } }),
  'playbooks.throttle': playbook(['throttle'], { tps: { type: 'int', required: true } }),
  'playbooks.import': playbook(['import tariffs'], {
    recalc: { type: 'bool', default: true },
    notify: { type: 'bool', default: true },
  }),
  'playbooks.day-end': playbook(['закрой опердень', 'уплотни журнал']),
  'playbooks.keys': playbook(['rotate keys', 'ротация ключей']),
  'playbooks.logs': playbook(['rotate logs']),
});

test.each([
  ['re-index on dev 4 shards 2 replicas', 'reindex dev replicas=2 shards=4'],
  ['переиндексируй на ядре на деве с двумя репликами', 'reindex dev web replicas=2'],
  ['switch traffic to west from east on dev', 'reroute dev dest=west source=east'],
  ['ship b12 to dev', 'ship dev build=b12'],
  ['throttle 100tps on dev', 'throttle dev tps=100'],
  ['заглуши алерты на деве на полтора часа', 'mute dev hours=1.5'],
  ['сделай закрытие опердня на деве', 'day-end dev'],
  ['import tariffs on dev without recalc or notify', 'import dev notify=false recalc=false'],
  ['import tariffs on dev without recalc, notify', 'ask unknown_words'],
  ['заглуши алерты на деве до 3 часов', 'ask unknown_words'],
  ['throttle from 500 tps on dev', 'ask unknown_words'],
])('with no model: %s', async (text, expected) => {
  expect(gist(await read(text, { rulebook }))).toBe(expected);
});

test.each([
  ['открой опердень на деве', answer('day-end', 'dev'), 'unknown_words'],
  ['уплотни журнал и ротируй логи на деве', answer('logs', 'dev'), 'several_requests'],
  ['reindex on dev 4', answer('reindex', 'dev', [], { shards: '4' }), 'unknown_words'],
  ['throttle by 50 on dev', answer('throttle', 'dev', [], { tps: '50' }), 'unknown_words'],
])('a model cannot make a plan of: %s', async (text, reply, doubt) => {
  expect(gist(await read(text, { rulebook, model: modelSaying(reply) }))).toBe(`ask ${doubt}`);
});

test('a verbal noun hints at every playbook with its verb', async () => {
  expect(offered(await read('ротация на деве', { rulebook })).sort()).toEqual(['keys dev', 'logs dev']);
});
