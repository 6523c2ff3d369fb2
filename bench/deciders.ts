// One engine in a process of its own. It sends its answers, and then a rate for each round that it is asked to run.
// It times the build: under tsx, a decision takes about three times as long.
import { authorize } from '../src/policy/authorize.js';
import { decide } from '../src/policy/decide.js';
import { rulebookFrom } from '../src/rulebook/load.js';
import { ENVIRONMENTS, generateRulebook, picker, SIZES } from './generate.js';

const [engine, sizeName, seed] = process.argv.slice(2);
const generated = generateRulebook(SIZES[sizeName], { seed: Number(seed) });
const rulebook = rulebookFrom(generated.files);
const pick = picker(Number(seed));
const people = [...rulebook.people.values()];
const playbooks = [...rulebook.playbooks.values()];
const questions = Array.from({ length: 1000 }, () => {
  const playbook = pick(playbooks);
  const target = pick([...playbook.targets, ...playbook.targets, pick(generated.targets)]);
  return { person: pick(people), playbook, environment: pick(Object.keys(ENVIRONMENTS)), target };
});

/** With variables, hosts, the template and every guard, on facts that leave the answer to the rivals' one rule. */
function interlock() {
  const now = Date.parse('2027-01-05T12:00Z');
  const asks = { inventory: true, limit: true, job_type: true, extra_vars: true };
  const own = { inventory: null, limit: '', job_type: 'run', job_tags: '', skip_tags: '', scm_branch: '' };
  return questions.map(({ person, playbook, environment, target }) => {
    const vars = playbook.vars.has('version')
      ? [{ name: 'version', value: `2.${pick([1, 10, 33])}.${pick([0, 7])}` }]
      : [];
    const request = { playbook: playbook.alias, environment, targets: [target], except: [], vars, checkMode: false };
    const candidates = Array.from({ length: 16 }, (_, index) => `${environment}-${target}-${10 + index}`);
    const facts = {
      template: {
        id: 1,
        name: playbook.alias,
        canStart: true,
        sliced: false,
        needsPasswords: false,
        asks,
        own,
        ownVars: {},
        survey: [],
        fingerprint: '',
      },
      inventory: {
        id: 1,
        name: environment,
        usable: true,
        candidates,
        groups: { [`${target}_servers`]: true },
        unsafe: [],
      },
      promotion: { passedAt: now, commits: [] },
      ...{ now, recentLaunches: [now - 60_000], holders: [], pauses: [], scheduledRuns: 0 },
    };
    return () => {
      const authorization = authorize(rulebook, person.name, request);
      return authorization.verdict === 'authorized' && decide(authorization.authorized, facts).verdict === 'allowed';
    };
  });
}

/** A row for each role of each playbook in each environment that it may use, with the cheapest test first. */
async function casbin() {
  const { newEnforcer, newModelFromString } = await import('casbin');
  const enforcer = await newEnforcer(
    newModelFromString(`
      [request_definition]
      r = role, playbook, environment, target
      [policy_definition]
      p = role, playbook, environments, targets
      [policy_effect]
      e = some(where (p.eft == allow))
      [matchers]
      m = r.playbook == p.playbook && r.role == p.role && among(r.environment, p.environments) && among(r.target, p.targets)`),
  );
  await enforcer.addFunction('among', (name, list) => list.includes(`|${name}|`));
  const listed = (names) => `|${names.join('|')}|`;
  const rows = playbooks.flatMap(({ alias, roles, placements, targets }) =>
    roles.map((role) => [
      role,
      alias,
      listed([...placements.keys()].filter((name) => rulebook.environments.get(name).roles.includes(role))),
      listed(targets),
    ]),
  );
  await enforcer.addPolicies(rows);
  return questions.map(
    ({ person, playbook, environment, target }) =>
      () =>
        enforcer.enforceSync(person.roles[0], playbook.alias, environment, target),
  );
}

/** One pre-parsed policy, with the one playbook passed as an entity. */
async function cedar() {
  const { preparsePolicySet, statefulIsAuthorized } = await import('@cedar-policy/cedar-wasm/nodejs');
  preparsePolicySet('rules', {
    staticPolicies: `permit (principal, action, resource) when {
      resource.roles.contains(context.role) && context.environmentRoles.contains(context.role) &&
      resource.environments.contains(context.environment) && resource.targets.contains(context.target) };`,
  });
  return questions.map(({ person, playbook, environment, target }) => {
    const resource = { type: 'Playbook', id: playbook.alias };
    const call = {
      ...{
        principal: { type: 'Person', id: person.name },
        action: { type: 'Action', id: 'run' },
        resource,
        preparsedPolicySetId: 'rules',
      },
      context: {
        role: person.roles[0],
        environment,
        environmentRoles: rulebook.environments.get(environment).roles,
        target,
      },
      entities: [
        {
          uid: resource,
          parents: [],
          attrs: { roles: playbook.roles, environments: [...playbook.placements.keys()], targets: playbook.targets },
        },
      ],
    };
    return () => statefulIsAuthorized(call).response.decision === 'allow';
  });
}

const deciders = await { interlock, casbin, cedar }[engine]();
process.send(deciders.map((decider) => decider()));
let next = 0;
process.on('message', (ms) => {
  const started = performance.now();
  let count = 0;
  while (performance.now() - started < ms) {
    for (let batch = 0; batch < 50; batch++, count++) deciders[next++ % deciders.length]();
  }
  process.send((count * 1000) / (performance.now() - started));
});
