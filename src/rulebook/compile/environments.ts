// Compiles where playbooks run: the environments, and the targets, which are named groups of hosts in them.
import { DAY, HOUR } from '../../lib/time.js';
import { quote } from '../problem.js';
import type { Environment, Rulebook, Target } from '../rulebook.js';
import { environmentSchema, targetSchema } from '../schema/schema.js';
import { readFields } from '../schema/shape.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { CompileContext } from './context.js';
import type { Definitions } from './definitions.js';
import { compileGuards } from './guards.js';

export function compileTargets({ definitions }: CompileContext): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const [name, node] of definitions.section('targets')) {
    const raw = readFields(node, targetSchema);
    const groups = readByEnvironment(definitions, node.at('group'), raw.group ?? '');
    targets.set(name, { name, phrases: raw.phrases ?? [], groups });
  }
  return targets;
}

/** Spreads one value over every environment, or takes a map by environment as it is. */
export function readByEnvironment(
  definitions: Definitions,
  node: SourceNode,
  value: string | Record<string, string>,
): Map<string, string> {
  definitions.checkKeys('environments', node);
  if (typeof value !== 'string') return new Map(Object.entries(value));
  return new Map([...definitions.section('environments').keys()].map((name) => [name, value]));
}

export function compileEnvironments(context: CompileContext, targets: Rulebook['targets']): Map<string, Environment> {
  const all = [...context.definitions.section('environments').values()].map((node) =>
    compileEnvironment(context, node),
  );
  const groupsOf = ({ name, group }: Pick<Environment, 'name' | 'group'>): string[] =>
    group === undefined ? [...targets.values()].flatMap(({ groups }) => groups.get(name) ?? []) : [group];
  const productionHosts = all
    .filter(({ production, isolated }) => production && !isolated)
    .map((environment) => {
      const { inventory, group } = environment;
      const shared = all.some((other) => !other.production && other.inventory === inventory);
      return group === undefined && !shared ? { inventory } : { inventory, groups: groupsOf(environment) };
    });
  return new Map(
    all.map((environment) => {
      const { name, production, isolated, inventory } = environment;
      const neighbours = production ? [] : all.filter((other) => other.production && other.inventory === inventory);
      const productionElsewhere =
        production || isolated ? [] : productionHosts.filter((other) => other.inventory !== inventory);
      return [
        name,
        { ...environment, productionGroups: [...new Set(neighbours.flatMap(groupsOf))], productionElsewhere },
      ];
    }),
  );
}

function compileEnvironment(
  context: CompileContext,
  node: SourceNode,
): Omit<Environment, 'productionGroups' | 'productionElsewhere'> {
  const { name } = node;
  const raw = readFields(node, environmentSchema);
  if (name === 'none') node.reportKey('The name "none" is reserved for "promote_from: none". Choose another.');
  context.definitions.checkNames('roles', node.at('roles'));
  const production = raw.production ?? true;
  const rateLimit = production ? { key: name, limit: 3, windowMs: HOUR } : undefined;
  const inherited = { rateLimit, approvals: 0, approvers: raw.roles ?? [], promoteWithinMs: 30 * DAY, freezes: [] };
  return {
    name,
    phrases: raw.phrases ?? [],
    production,
    inventory: raw.inventory ?? '',
    isolated: raw.isolated ?? false,
    group: raw.group,
    roles: raw.roles ?? [],
    guards: compileGuards(context, node, raw, { environment: name, rateKey: name, inherited }),
  };
}

/** A word that could mean two environments or targets would leave the choice of hosts to a guess. */
export function checkPhraseClashes(definitions: Definitions): void {
  const entries = (['environment', 'target'] as const).flatMap((kind) =>
    [...definitions.section(`${kind}s`)].map(([name, node]) => ({ kind, name, node, phrase: name })),
  );
  const phrases = entries.flatMap((entry) => {
    const items = entry.node.at('phrases').items();
    return items.flatMap((node) => (typeof node.data === 'string' ? { ...entry, node, phrase: node.data } : []));
  });

  const owners = new Map<string, string>();
  // Names go first, so that a clash is reported at the phrase, which is the easier to change.
  for (const { phrase, node, kind, name } of [...entries, ...phrases]) {
    const owner = `the ${kind} ${quote(name)}`;
    const folded = phrase.normalize().toLowerCase().replaceAll('ё', 'е').replace(/\s+/g, ' ').trim();
    const first = owners.get(folded) ?? owner;
    owners.set(folded, first);
    if (first !== owner) {
      node.reportKey(`The phrase ${quote(phrase)} means both ${first} and ${owner}. Keep it for one of them.`);
    } else if (kind === 'target' && folded === 'all') {
      node.reportKey('A target may not be called "all", which is always refused. Choose another word.');
    }
  }
}
