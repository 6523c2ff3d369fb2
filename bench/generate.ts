// Rulebooks and messages made from a seed, so that nothing is tuned to them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { randomFrom } from './audit-requests.js';

export const SIZES = {
  usual: { playbooks: 20, targets: 4, hosts: 200, people: 30, requests: 10_000 },
  large: { playbooks: 2000, targets: 400, hosts: 20_000, people: 3000, requests: 1_000_000 },
};

export const ENVIRONMENTS = { dev: 'деве', staging: 'стейджинге', prod: 'проде' };
export const ROLES = ['junior', 'engineer', 'senior'];
export const FIRST_ID = 100_000;
const VERBS = [
  ['restart', 'перезапусти'],
  ['deploy', 'задеплой'],
  ['update', 'обнови'],
  ['clear', 'очисти'],
];
const SYLLABLES = 'ka ze lu mi vor tan rix pel dug nob fyr quo'.split(' ');

export function picker(seed) {
  const random = randomFrom(seed);
  return (items) => items[Math.floor(random() * items.length)];
}

/** Distinct words that no language has. */
function coined(index) {
  const digits = [0, 1, 2, 3].map((place) => Math.floor(index / SYLLABLES.length ** place) % SYLLABLES.length);
  return digits.map((digit) => SYLLABLES[digit]).join('');
}

/** Production has every guard. With `allSenior`, everybody may run everything. */
export function generateRulebook(size, { seed = 1, allSenior = false, readOnly = false } = {}) {
  const pick = picker(seed);
  const offset = (seed * 7919) % 10_000;
  const targets = Array.from({ length: size.targets }, (_, index) => coined(offset + 5000 + index));
  const playbooks = Array.from({ length: size.playbooks }, (_, index) => {
    const [english, russian] = pick(VERBS);
    const service = coined(offset + index);
    const entry = {
      description: { en: `${english} ${service}`, ru: `${russian} ${service}` },
      template: `${english} ${service}`,
      phrases: [`${english} ${service}`, `${russian} ${service}`],
      environments: pick([
        ['dev', 'staging', 'prod'],
        ['dev', 'staging', 'prod'],
        ['dev', 'staging'],
      ]),
      targets: [...new Set([pick(targets), pick(targets)])],
      roles: ROLES.slice(pick([0, 1, 1, 2])),
      ...(readOnly && { read_only: true }),
      ...(english === 'deploy' && {
        vars: {
          version: { type: 'str', required: true, pattern: '\\d+\\.\\d+(\\.\\d+)?' },
          migrate: { type: 'bool', default: false },
        },
      }),
    };
    return [`${english}-${service}`, entry];
  });
  const freezes = [
    { from: '2020-12-24T00:00Z', until: '2021-01-04T00:00Z', reason: 'holidays' },
    { from: 'sun 03:00', until: 'sun 03:05', timezone: 'Europe/Berlin', reason: 'backups' },
  ];
  const data = {
    'playbook-catalog.yaml': {
      targets: Object.fromEntries(targets.map((name) => [name, { group: `${name}_servers` }])),
      playbooks: Object.fromEntries(playbooks),
    },
    'policies/environments.yaml': {
      environments: {
        dev: { production: false, inventory: 'Development', phrases: ['дев'], roles: ROLES },
        staging: {
          production: false,
          inventory: 'Staging',
          phrases: ['стейджинг'],
          roles: ROLES.slice(1),
          rate_limit: '1000/hour',
        },
        prod: {
          inventory: 'Production',
          phrases: ['прод'],
          roles: ['senior'],
          max_hosts: 80,
          approvals: 1,
          promote_from: 'staging',
          freezes,
        },
      },
    },
    'policies/people.yaml': {
      roles: {
        junior: {},
        engineer: {},
        senior: { can: ['approve', 'cancel', 'pause'] },
        security: { can: ['audit'] },
      },
      people: {
        ...Object.fromEntries(
          Array.from({ length: size.people }, (_, index) => [
            `person${index}`,
            { telegram: FIRST_ID + index, roles: [allSenior ? 'senior' : pick(ROLES)] },
          ]),
        ),
        auditor: { roles: ['security'] },
      },
    },
  };
  const files = Object.fromEntries(
    Object.entries(data).map(([path, value]) => [path, stringify(value, { aliasDuplicateObjects: false })]),
  );
  return { files, playbooks, targets };
}

export function writeFiles(dir, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** A whole request outside production, in either language. */
export function generateMessage({ playbooks }, pick) {
  const [, { phrases, targets, vars }] = pick(playbooks);
  const environment = pick(['dev', 'staging']);
  const version = vars ? ` ${pick([1, 2, 3])}.${pick([4, 10, 17])}` : '';
  const target = pick(targets);
  return pick([
    `${phrases[0]}${version} on ${target} in ${environment}`,
    `please ${phrases[0]}${version} in ${environment} on ${target}`,
    `${phrases[1]}${version} на ${target} на ${ENVIRONMENTS[environment]}`,
  ]);
}
