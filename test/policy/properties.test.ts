import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/lib/time.js';
import { decide } from '../../src/policy/decide.js';
import { cases, judge, NOW, rulebookWith, SITE } from './cases.js';

const SEEDED = { seed: 2027, numRuns: 3000 };
const open = rulebookWith();

/** Checks every case that gives a plan, and fails if too few do for that to mean anything. */
function forEveryPlan(rulebook, check) {
  let plans = 0;
  fc.assert(
    fc.property(cases, (given) => {
      const { decision } = judge(rulebook, given);
      if (decision.verdict !== 'allowed') return;
      plans++;
      check(given, decision.plan.spec);
    }),
    SEEDED,
  );
  expect(plans).toBeGreaterThan(100);
}

/** The hosts that a name means, by the rulebook's documentation and with none of the policy's code. */
function meaningOf(name, { groups, request }) {
  const here = groups[SITE.environments[request.environment].group];
  const ofTarget = (target) => groups[SITE.targets[target].group].filter((host) => here.includes(host));
  const { targets } = SITE.playbooks[request.playbook];
  if (targets.includes(name)) return ofTarget(name);
  return targets.flatMap(ofTarget).filter((host) => [host, host.split('.')[0]].includes(name.toLowerCase()));
}

/** What AWX runs, given this launch: it drops whatever the template does not prompt for. */
function runByAwx({ asks, own }, body) {
  const field = (name) => (asks[name] && name in body ? body[name] : own[name]);
  const vars = (asks.extra_vars && body.extra_vars) || {};
  return { inventory: field('inventory'), limit: field('limit'), jobType: field('job_type'), vars };
}

test('a plan is for a listed playbook and environment, by a person with the roles of both', () => {
  forEveryPlan(open, ({ person, request }, plan) => {
    const [playbook, environment] = [SITE.playbooks[request.playbook], SITE.environments[request.environment]];
    const [role] = SITE.people[person].roles;
    expect(plan).toMatchObject({ person, playbook: request.playbook, environment: request.environment });
    expect(playbook.environments).toContain(request.environment);
    expect(playbook.roles).toContain(role);
    expect(environment.roles).toContain(role);
    if (request.breakGlass) expect(role).toBe('senior');
  });
});

test("a plan's hosts are exactly those meant: nothing added, nothing dropped, no pattern, no production by stealth", () => {
  forEveryPlan(open, (given, plan) => {
    const { request, groups } = given;
    const { targets, also_limit: also = [] } = SITE.playbooks[request.playbook];
    const namedHosts = request.targets.filter((name) => !targets.includes(name));
    const named = namedHosts.length > 0 ? namedHosts : request.targets.length > 0 ? request.targets : targets;
    const spared = request.except.flatMap((name) => meaningOf(name, given));
    const meant = new Set(named.flatMap((name) => meaningOf(name, given)).filter((host) => !spared.includes(host)));

    expect(plan.hosts).toEqual([...meant].sort());
    expect(plan.hosts).not.toEqual([]);
    if (request.except.length === 0) for (const name of request.targets) expect(meaningOf(name, given)).not.toEqual([]);
    for (const host of [...plan.hosts, ...also]) {
      expect(host).toMatch(/^[a-z]\d(\.[a-z]+)?$/);
      expect(spared).not.toContain(host);
      if (request.environment !== 'prod') expect(groups.live).not.toContain(host);
    }
  });
});

test('what AWX makes of the launch call is the plan, with every value valid and none dropped', () => {
  forEveryPlan(open, (given, plan) => {
    const { request } = given;
    const { hosts_var: hostsVar, also_limit: also = [] } = SITE.playbooks[request.playbook];
    const { inventory, limit, jobType, vars } = runByAwx(given, plan.body);
    const asked = Object.fromEntries(request.vars.map(({ name, value }) => [name, value]));

    expect({ inventory, jobType }).toEqual({ inventory: 1, jobType: request.checkMode ? 'check' : 'run' });
    if (!hostsVar || limit !== '') expect(new Set(limit.split(','))).toEqual(new Set([...plan.hosts, ...also]));
    if (request.playbook === 'deploy') {
      expect(vars).toEqual({ version: '1.10', batch: Number(asked.batch ?? 2) });
      expect(String(vars.batch)).toMatch(/^[1-9]$/);
    } else {
      expect(vars).toEqual(hostsVar ? { [hostsVar]: plan.hosts.join(',') } : {});
    }
    for (const { name, value } of request.vars) expect(String(plan.vars[name])).toBe(value);
  });
});

test('a plan keeps to each guard, and break-glass passes only the rate limit and the host lock of these', () => {
  forEveryPlan(rulebookWith({ max_hosts: 1, rate_limit: '2/hour' }), ({ request, stored }, plan) => {
    expect(plan.hosts).toHaveLength(1);
    expect(stored.pauses.filter(({ environment = plan.environment }) => environment === plan.environment)).toEqual([]);
    if (request.breakGlass) return;
    expect(stored.recentLaunches.filter((at) => NOW - at < HOUR).length).toBeLessThan(2);
    for (const host of stored.holders.flatMap(({ hosts }) => hosts))
      expect([...plan.hosts, ...plan.alsoLimit]).not.toContain(host);
  });
});

test('one more restriction never allows more, and never changes a plan', () => {
  const stricter = [
    rulebookWith({ max_hosts: 1 }),
    rulebookWith({ rate_limit: '1/hour' }),
    rulebookWith({ approvals: 1 }),
    rulebookWith({ require_ticket: 'OPS-\\d+' }),
    rulebookWith({ freezes: [{ from: '11:00', until: '13:00' }] }),
    rulebookWith({ roles: ['senior'] }),
    rulebookWith({}, { people: { ...SITE.people, sam: { roles: ['senior'], until: '2027-03-01' } } }),
  ];
  const bit = new Set();
  fc.assert(
    fc.property(cases, fc.constantFrom(...stricter), (given, rulebook) => {
      const [before, after] = [judge(open, given).decision, judge(rulebook, given).decision];
      if (after.verdict === 'allowed') expect(after.plan.hash).toBe(before.plan?.hash);
      else if (before.verdict === 'allowed') bit.add(rulebook);
    }),
    SEEDED,
  );
  expect(bit.size).toBe(stricter.length);
});

test('a decision replays the same from its facts as JSON, and a refusal always has a reason', () => {
  const rulebook = rulebookWith({ rate_limit: '2/hour', max_hosts: 2 });
  fc.assert(
    fc.property(cases, (given) => {
      const { authorized, facts, decision } = judge(rulebook, given);
      if (decision.verdict === 'denied') expect(decision.refusals).not.toEqual([]);
      if (!facts) return;
      const replayed = decide(authorized, JSON.parse(JSON.stringify(facts)));
      expect(replayed).toEqual(decision);
      expect(replayed.plan?.hash).toBe(decision.plan?.hash);
    }),
    SEEDED,
  );
});
