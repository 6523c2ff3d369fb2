import fc from 'fast-check';
import { indexHosts } from '../../src/awx/host-index.js';
import { HOUR } from '../../src/lib/time.js';
import { authorize } from '../../src/policy/authorize.js';
import { decide } from '../../src/policy/decide.js';
import { inventoryFacts } from '../../src/policy/facts.js';
import { rulebookFrom } from '../../src/rulebook/load.js';

export const NOW = Date.parse('2027-03-01T12:00:00Z');

/** A small site, as plain data. The oracle reads this, and the policy reads what the loader makes of it. */
export const SITE = {
  targets: { web: { group: 'webs' }, db: { group: 'dbs' }, cache: { group: 'caches' } },
  environments: {
    staging: { production: false, inventory: 'Main', group: 'stage', roles: ['engineer', 'senior'] },
    prod: { inventory: 'Main', group: 'live', roles: ['senior'], rate_limit: 'none' },
  },
  playbooks: {
    deploy: {
      template: 'T',
      environments: ['staging', 'prod'],
      targets: ['web', 'db'],
      roles: ['engineer', 'senior'],
      vars: {
        version: { type: 'str', required: true, pattern: '\\d+\\.\\d+' },
        batch: { type: 'int', min: 1, max: 9, default: 2 },
      },
    },
    bounce: { template: 'T', environments: ['staging', 'prod'], targets: ['web'], roles: ['engineer', 'senior'] },
    drain: { template: 'T', environments: ['staging'], targets: ['web'], roles: ['senior'], also_limit: ['w2'] },
    vacuum: { template: 'T', environments: ['staging'], targets: ['db'], roles: ['senior'], hosts_var: 'on_hosts' },
  },
  roles: { engineer: {}, senior: { can: ['approve', 'break-glass'] }, guest: {} },
  people: { eva: { roles: ['engineer'] }, sam: { roles: ['senior'] }, gus: { roles: ['guest'] } },
};

const mostly = (usual, ...odd) =>
  fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...usual) }, { weight: 1, arbitrary: fc.constantFrom(...odd) });
const seldom = (arbitrary, otherwise) => fc.oneof({ weight: 5, arbitrary: fc.constant(otherwise) }, arbitrary);

const HOSTS = ['w1.example', 'w2', 'w3', 'd1', 'd2'];
const ODD_HOSTS = ['w1.other', 'all', 'dbs', 'a,b', '!w2', 'w*'];
const name = mostly(
  ['web', 'db', 'w1', 'W2', 'w3', 'd1'],
  'cache',
  'all',
  '*',
  '',
  'w2,d1',
  'webs',
  'web:db',
  '__proto__',
);
const variable = fc.record({
  name: mostly(['batch', 'version'], 'force', 'on_hosts', 'ansible_host', '__proto__', 'constructor'),
  value: mostly(['3', '1.10'], '0', '10', '', '{{ x }}', '1.1\n', 'all'),
});

const request = fc
  .record({
    playbook: mostly(Object.keys(SITE.playbooks), 'wipe', '', 'constructor'),
    environment: mostly(['staging', 'staging', 'prod'], undefined, 'qa', 'toString'),
    targets: fc.oneof(fc.constant([]), fc.array(name, { minLength: 1, maxLength: 2 })),
    except: seldom(fc.array(name, { minLength: 1, maxLength: 2 }), []),
    vars: seldom(fc.array(variable, { maxLength: 2 }), []),
    checkMode: fc.boolean(),
    breakGlass: seldom(fc.constant('fire'), undefined),
  })
  .map((asked) =>
    asked.playbook === 'deploy' ? { ...asked, vars: [{ name: 'version', value: '1.10' }, ...asked.vars] } : asked,
  );

const members = (usual) =>
  fc
    .tuple(
      fc.subarray(usual, { minLength: usual.length - 1 }),
      seldom(fc.subarray([...HOSTS, ...ODD_HOSTS], { maxLength: 2 }), []),
    )
    .map((both) => [...new Set(both.flat())]);

export const cases = fc.record({
  person: mostly(['sam', 'sam', 'eva'], 'gus', 'nobody', '__proto__'),
  request,
  groups: fc.record({
    webs: members(['w1.example', 'w2', 'w3']),
    dbs: members(['d1', 'd2']),
    stage: fc.oneof(members(['w1.example', 'w2', 'd1']), fc.constant([...HOSTS.slice(0, 2), 'd1', ...ODD_HOSTS])),
    live: members(['w3', 'd2']),
  }),
  asks: fc.record(
    Object.fromEntries(['inventory', 'limit', 'job_type', 'extra_vars'].map((field) => [field, mostly([true], false)])),
  ),
  own: fc.record({
    inventory: fc.constantFrom(1, 2, null),
    limit: mostly([''], 'w2', 'all'),
    job_type: mostly(['run'], 'check'),
  }),
  stored: fc.record({
    recentLaunches: fc.array(fc.integer({ min: NOW - 2 * HOUR, max: NOW }), { maxLength: 4 }),
    holders: seldom(
      fc.subarray(HOSTS).map((hosts) => [{ requestId: 'r', person: 'sam', playbook: 'deploy', hosts }]),
      [],
    ),
    pauses: mostly([[]], [{ by: 'sam', at: 0 }], [{ by: 'sam', at: 0, environment: 'prod' }]),
    promotion: fc.constantFrom({ passedAt: NOW, commits: [] }, { lack: { kind: 'never_ran' } }),
    approvedBy: fc.subarray(['sam', 'eva']),
  }),
});

/** The site's rulebook, with these guards on both environments. */
export function rulebookWith(guards = {}, more = {}) {
  const environments = Object.entries(SITE.environments).map(([key, value]) => [key, { ...value, ...guards }]);
  const site = { ...SITE, environments: Object.fromEntries(environments), ...more };
  return rulebookFrom({ 'playbook-catalog.yaml': JSON.stringify(site) });
}

/** Both steps of the policy. `facts` is absent where the first step settles it. */
export function judge(rulebook, { person, request: asked, groups, asks, own, stored }) {
  const authorization = authorize(rulebook, person, asked);
  if (authorization.verdict !== 'authorized') return { decision: authorization };
  const { authorized } = authorization;
  const script = new Map(Object.entries(groups).map(([group, hosts]) => [group, { hosts, children: [] }]));
  const facts = {
    ...stored,
    now: NOW,
    scheduledRuns: 0,
    inventory: inventoryFacts(authorized, { id: 1, name: 'Main', usable: true, ...indexHosts(script) }, new Map()),
    template: {
      id: 1,
      name: 'T',
      canStart: true,
      sliced: false,
      needsPasswords: false,
      fingerprint: 'f',
      asks,
      own: { ...own, job_tags: '', skip_tags: '', scm_branch: '' },
      ownVars: {},
      survey: [],
    },
  };
  return { authorized, facts, decision: decide(authorized, facts) };
}
