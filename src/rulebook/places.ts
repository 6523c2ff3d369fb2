import { HOUR } from '../lib/time.js';
import type { Context } from './context.js';
import type { Definitions } from './definitions.js';
import { compileGuards } from './guards.js';
import { quote } from './problem.js';
import type { Environment, Guards, Target } from './rulebook.js';
import { environmentSchema, targetSchema } from './schema.js';
import { readFields } from './shape.js';
import type { SourceNode } from './source.js';

export function compileTargets({ definitions }: Context): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const [name, spot] of definitions.of('targets')) {
    const raw = readFields(spot, targetSchema);
    const groups = byEnvironment(definitions, spot.at('group'), raw.group ?? '');
    targets.set(name, { name, phrases: raw.phrases ?? [], groups });
  }
  return targets;
}

/** Spreads one value over every environment, or takes a map by environment as it is. */
export function byEnvironment(
  definitions: Definitions,
  spot: SourceNode,
  value: string | Record<string, string>,
): Map<string, string> {
  definitions.checkKeys('environments', spot);
  if (typeof value !== 'string') return new Map(Object.entries(value));
  return new Map([...definitions.of('environments').keys()].map((name) => [name, value]));
}

export function compileEnvironments(context: Context, targets: ReadonlyMap<string, Target>): Map<string, Environment> {
  const environments = [...context.definitions.of('environments').values()].map((spot) =>
    compileEnvironment(context, spot),
  );
  const groupsOf = ({ name, group }: Pick<Environment, 'name' | 'group'>): string[] =>
    group === undefined ? [...targets.values()].flatMap(({ groups }) => groups.get(name) ?? []) : [group];
  return new Map(
    environments.map((environment) => {
      const neighbours = environment.production
        ? []
        : environments.filter(({ production, inventory }) => production && inventory === environment.inventory);
      return [environment.name, { ...environment, productionGroups: [...new Set(neighbours.flatMap(groupsOf))] }];
    }),
  );
}

function compileEnvironment(context: Context, spot: SourceNode): Omit<Environment, 'productionGroups'> {
  const { name } = spot;
  const raw = readFields(spot, environmentSchema);
  if (name === 'none') spot.reportKey('The name "none" is reserved for "promote_from: none". Choose another.');
  context.definitions.checkNames('roles', spot.at('roles'));
  const production = raw.production ?? true;
  const inherited: Guards = {
    ...(production && { rateLimit: { key: name, limit: 3, windowMs: HOUR } }),
    approvals: 0,
    freezes: [],
  };
  return {
    name,
    phrases: raw.phrases ?? [],
    production,
    inventory: raw.inventory ?? '',
    ...(raw.group !== undefined && { group: raw.group }),
    roles: raw.roles ?? [],
    guards: compileGuards(context, spot, raw, { environment: name, rateKey: name, inherited }),
  };
}

/** A word that could mean two places would leave the choice of hosts to a guess. */
export function checkPhrases(definitions: Definitions): void {
  const owners = new Map<string, string>();
  const places = [
    ...[...definitions.of('environments').values()].map((spot) => ({ spot, kind: 'environment' })),
    ...[...definitions.of('targets').values()].map((spot) => ({ spot, kind: 'target' })),
  ].map(({ spot, kind }) => ({ spot, kind, owner: `the ${kind} ${quote(spot.name)}` }));

  const claim = (phrase: string, kind: string, owner: string, spot: SourceNode): void => {
    const folded = phrase.normalize().toLowerCase().replaceAll('ё', 'е').replace(/\s+/g, ' ').trim();
    const first = owners.get(folded) ?? owner;
    owners.set(folded, first);
    if (first !== owner) {
      spot.reportKey(`The phrase ${quote(phrase)} means both ${first} and ${owner}. Keep it for one of them.`);
    } else if (kind === 'target' && folded === 'all') {
      spot.reportKey('A target may not be called "all", which is always refused. Choose another word.');
    }
  };
  // Names go first, so that a clash is reported at the phrase, which is the easier to change.
  for (const { spot, kind, owner } of places) claim(spot.name, kind, owner, spot);
  for (const { spot, kind, owner } of places) {
    for (const item of spot.at('phrases').items())
      if (typeof item.data === 'string') claim(item.data, kind, owner, item);
  }
}
