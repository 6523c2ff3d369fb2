import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Rules } from './checker/evidence.js';

export interface Person {
  readonly name: string;
  readonly id: number;
}

const numbered = (count: number): string[] => Array.from({ length: count }, (_, n) => String(n + 1).padStart(2, '0'));
const staff = (role: string, count: number, firstId: number): Person[] =>
  numbered(count).map((number, n) => ({ name: `${role}${number}`, id: firstId + n }));

export const STAFF = {
  engineer: staff('engineer', 45, 1000),
  senior: staff('senior', 15, 2000),
  approver: staff('approver', 2, 3000),
  operator: staff('operator', 1, 4000),
  /** They only ask /whoami, to time a recovery. */
  timer: staff('timer', 20, 5000),
};

export const TARGETS = ['web', 'app', 'db', 'cache', 'queue', 'search', 'mail', 'proxy', 'vault', 'files'];
export const HOST_NUMBERS = numbered(20);
export const ENVIRONMENTS = {
  staging: { inventory: 'Staging', prefix: 'stg' },
  prod: { inventory: 'Production', prefix: 'prod' },
};

/** Many templates, since a launch whose reply was lost holds up its template while it is sought. */
export const PLAYBOOKS = numbered(60).map((number, n) => ({
  alias: `task${number}`,
  target: TARGETS[n % TARGETS.length],
  readOnly: n >= 50,
  needsApproval: n < 20,
  takesRequestId: n % 3 === 0,
}));

export const RULES: Rules = {
  rateLimit: { environment: 'prod', launches: 3, windowMs: 10 * 60_000 },
  readOnly: PLAYBOOKS.filter(({ readOnly }) => readOnly).map(({ alias }) => alias),
  approvedInProd: PLAYBOOKS.filter(({ needsApproval }) => needsApproval).map(({ alias }) => alias),
};

export function writeRulebook(folder: string): void {
  const { launches, windowMs } = RULES.rateLimit;
  const playbookOf = ({ alias, target, readOnly, needsApproval }: (typeof PLAYBOOKS)[number]) => ({
    description: 'A task of the chaos run',
    template: alias,
    environments: ['staging', 'prod'],
    targets: [target],
    roles: ['engineer', 'senior'],
    read_only: readOnly,
    vars: { version: { type: 'str', required: true, pattern: '\\d+\\.\\d+' } },
    overrides: needsApproval ? { prod: { approvals: 1 } } : undefined,
  });
  const files = {
    'playbook-catalog.yaml': {
      targets: Object.fromEntries(TARGETS.map((target) => [target, { group: `${target}_hosts` }])),
      playbooks: Object.fromEntries(PLAYBOOKS.map((playbook) => [playbook.alias, playbookOf(playbook)])),
    },
    'policies/environments.yaml': {
      environments: {
        staging: { production: false, inventory: ENVIRONMENTS.staging.inventory, roles: ['engineer', 'senior'] },
        prod: {
          inventory: ENVIRONMENTS.prod.inventory,
          roles: ['senior'],
          approvers: ['approver'],
          rate_limit: `${launches}/${windowMs / 60_000} minutes`,
        },
      },
    },
    'policies/people.yaml': {
      roles: { engineer: {}, senior: {}, timer: {}, approver: { can: ['approve'] }, operator: { can: ['operate'] } },
      people: Object.fromEntries(
        Object.entries(STAFF).flatMap(([role, people]) =>
          people.map(({ name, id }) => [name, { telegram: id, roles: [role] }]),
        ),
      ),
    },
  };
  mkdirSync(join(folder, 'policies'));
  for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), stringify(content));
}
