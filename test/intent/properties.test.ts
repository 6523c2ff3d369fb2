import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { authorize } from '../../src/policy/authorize.js';
import { loadRulebook } from '../../src/rulebook/load.js';
import { ROOT } from '../support/rulebook.js';
import { answer, EXAMPLE, modelSaying, read } from './reader.js';

const RUNS = { seed: 4, numRuns: 1500 };
const oneOf = (...items) => fc.constantFrom(...items);
const mostly = (truth, lies) => fc.oneof({ arbitrary: fc.constant(truth), weight: 4 }, lies);

const aliases = oneOf(...EXAMPLE.playbooks.keys(), 'drop-tables', '');
const environments = oneOf('dev', 'staging', 'prod', 'qa', '');
const HOSTS = ['app-01', 'app-02', 'app-03.example.com'];
const hostLists = fc.subarray([...HOSTS, 'all', 'web', 'app']);

const orders = fc.record({
  verb: oneOf('deploy', 'push', 'задеплой', 'закинь'),
  remark: oneOf('', "users can't log in,", 'всё тормозит,'),
  environment: oneOf(['', ''], ['dev', 'to dev'], ['staging', 'на стейдже'], ['prod', 'in production']),
  version: oneOf('', '2.4', '1.10'),
  hosts: fc.subarray(HOSTS.slice(0, 2)),
  except: fc.subarray(HOSTS.slice(2)),
  migrations: oneOf(['', ''], ['true', 'with migrations'], ['false', 'без миграций']),
  check: fc.boolean(),
});

function textOf({ remark, verb, version, hosts, environment, except, migrations, check }) {
  const listed = (lead, names) => (names.length > 0 ? `${lead} ${names.join(' and ')}` : '');
  return [
    remark,
    verb,
    version,
    listed('on', hosts),
    environment[1],
    listed('except', except),
    migrations[1],
    check ? 'dry run' : '',
  ].join(' ');
}

/** Answers that are true in most parts, so that a single lie is not hidden behind another. */
function answersTo({ environment, hosts, version, migrations, except, check }) {
  return fc
    .tuple(
      mostly('deploy-app', aliases),
      mostly(environment[0], environments),
      mostly(hosts, hostLists),
      fc.record({
        version: mostly(version, oneOf('', '2.5', '1.1', '2')),
        run_migrations: mostly(migrations[0], oneOf('', 'true', 'false')),
      }),
      fc.record({ except: mostly(except, hostLists), check_mode: mostly(check, fc.boolean()) }),
    )
    .map((parts) => answer(...parts));
}

test('however a model lies, a plan has the environment, hosts and values of the message, all and only', async () => {
  let plans = 0;
  const cases = orders.chain((order) => fc.tuple(fc.constant(order), answersTo(order)));
  await fc.assert(
    fc.asyncProperty(cases, async ([order, reply]) => {
      const { outcome, request, readBy } = await read(textOf(order), { model: modelSaying(reply) });
      if (outcome !== 'plan') return;
      if (readBy === 'model') plans++;
      const vars = { version: order.version, run_migrations: order.migrations[0] };
      expect({ ...request, vars: Object.fromEntries(request.vars.map(({ name, value }) => [name, value])) }).toEqual({
        playbook: request.playbook,
        environment: order.environment[0],
        targets: order.hosts,
        except: order.except,
        vars: Object.fromEntries(Object.entries(vars).filter(([, value]) => value !== '')),
        checkMode: order.check,
      });
    }),
    RUNS,
  );
  expect(plans).toBeGreaterThan(50);
});

test('no text and no answer yields a plan or an option outside the rulebook', async () => {
  const words = oneOf(
    ...'restart nginx|deploy 2.4|vacuum|diagnostics|обнови|on dev|on prod|на стейдже|web|db|worker|all|web-*|web-01'.split(
      '|',
    ),
    ...'except|not|at 22:00|30 min|x=1|version={{x}}|__proto__=1|constructor|,|"|\u202e|kick'.split('|'),
  );
  const texts = fc.array(fc.oneof({ arbitrary: words, weight: 9 }, fc.string({ unit: 'binary' })), { maxLength: 6 });
  const vars = fc.dictionary(oneOf('version', 'service', 'ansible_user'), oneOf('2.4', 'worker', '{{x}}'), {
    maxKeys: 1,
  });
  const replies = fc.oneof(
    { arbitrary: fc.tuple(aliases, environments, hostLists, vars).map((parts) => answer(...parts)), weight: 5 },
    fc.jsonValue(),
  );
  let allowed = 0;
  await fc.assert(
    fc.asyncProperty(texts, replies, oneOf(...EXAMPLE.people.keys()), async (parts, reply, person) => {
      const verdict = await read(parts.join(' '), { person, model: modelSaying(reply) });
      const options = verdict.question?.options ?? [];
      expect(options.length).toBeLessThanOrEqual(6);
      for (const { request } of options) expect(authorize(EXAMPLE, person, request).verdict).not.toBe('denied');
      if (verdict.outcome === 'plan') expect(authorize(EXAMPLE, person, verdict.request).verdict).toBe('authorized');
      expect(verdict.request?.breakGlass).toBeUndefined();
      if (verdict.outcome === 'plan' || options.length > 0) allowed++;
    }),
    RUNS,
  );
  expect(allowed).toBeGreaterThan(50);
});

/** Sentences that are planned with no model: ours, and the clear ones of a catalog with few phrases. */
const SPARSE = { rulebook: loadRulebook(join(ROOT, 'eval/payments')), person: 'ops1' };
const planned = [];
for (const [text, setting] of [
  ...['restart nginx on dev', 'deploy 2.4 to prod with migrations', 'сними диагностику с базы на деве за 5 минут'].map(
    (text) => [text, {}],
  ),
  ...parse(readFileSync(join(ROOT, 'eval/payments/cases.yaml'), 'utf8')).tests.map(({ say }) => [say, SPARSE]),
]) {
  const verdict = await read(text, setting);
  if (verdict.outcome === 'plan') planned.push({ text, setting, request: verdict.request });
}

test.each([
  ['a word that nobody knows', fc.stringMatching(/^(zq[a-z]{2,6}|щъ[а-я]{2,6})$/)],
  ['a negation', oneOf('not', "don't", 'never', 'не', 'нельзя', 'не надо')],
  [
    'an exception',
    oneOf('except web-03', 'кроме web-03', 'but not web-03', 'except zqx', 'except the worker', 'кроме реплики'),
  ],
])('with no model, adding %s never leaves the plan as it was, wherever it stands', async (_, additions) => {
  expect(planned.length).toBeGreaterThan(80);
  await fc.assert(
    fc.asyncProperty(oneOf(...planned), fc.nat(), additions, async ({ text, setting, request }, at, addition) => {
      const words = text.split(' ');
      const verdict = await read(words.toSpliced(at % (words.length + 1), 0, addition).join(' '), setting);
      if (verdict.outcome === 'plan') expect(verdict.request).not.toEqual(request);
    }),
    { ...RUNS, numRuns: 300 },
  );
});
