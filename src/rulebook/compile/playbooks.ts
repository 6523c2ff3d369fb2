import { quote } from '../problem.js';
import type { Placement, Playbook, Rulebook, Variable } from '../rulebook.js';
import { overrideSchema, playbookSchema } from '../schema/schema.js';
import { readFields } from '../schema/shape.js';
import type { SourceNode } from '../yaml/source-node.js';
import type { CompileContext } from './context.js';
import { readByEnvironment } from './environments.js';
import { compileFixedVars } from './fixed-vars.js';
import { compileGuards } from './guards.js';
import { whyNameRefused } from './variable-rules.js';
import { compileVariable, inBothLanguages } from './variables.js';

export function compilePlaybook(
  context: CompileContext,
  { environments, targets }: Pick<Rulebook, 'environments' | 'targets'>,
  node: SourceNode,
): Playbook {
  const { definitions } = context;
  const alias = node.name;
  const raw = readFields(node, playbookSchema);
  for (const section of ['environments', 'targets', 'roles'] as const)
    definitions.checkNames(section, node.at(section));
  definitions.checkKeys('environments', node.at('overrides'));
  // A draft from `import` has no roles, and needs hosts only once somebody may run it.
  const isDraft = raw.roles?.length === 0 && !node.has('overrides');
  if (!isDraft && isEmpty(node.at('targets')) && isEmpty(node.at('also_limit')) && node.entries().length > 0) {
    node.at('targets').report(`${quote(alias)} has no hosts to run on. List its "targets", or set "also_limit".`);
  }

  const vars = new Map<string, Variable>();
  for (const entry of node.at('vars').entries()) vars.set(entry.name, compileVariable(context, entry));
  const hostsVar = raw.hosts_var;
  if (hostsVar !== undefined) checkHostsVar(node.at('hosts_var'), hostsVar, vars);
  const taken = new Set([...vars.keys(), ...(hostsVar === undefined ? [] : [hostsVar])]);
  const roles = raw.roles ?? [];
  const fixedVars = compileFixedVars(node.at('fixed_vars'), taken);
  const templates = readByEnvironment(definitions, node.at('template'), raw.template ?? '');

  const placements = new Map<string, Placement>();
  for (const environment of environments.values()) {
    const { name, guards } = environment;
    const override = node.at('overrides', name);
    const base = { environment, template: templates.get(name) ?? '', roles, fixedVars, guards };
    const placement = override.data === undefined ? base : applyOverride(context, override, alias, taken, base);
    if (raw.environments?.includes(name)) placements.set(name, placement);
    else if (raw.environments && override.data !== undefined) {
      override.reportKey(`${quote(alias)} does not run in ${quote(name)}. Add it to "environments", or remove this.`);
    }
  }

  const playbook: Playbook = {
    alias,
    description: inBothLanguages(raw.description) ?? { en: alias, ru: alias },
    phrases: raw.phrases ?? [],
    targets: [...new Set(raw.targets)],
    roles,
    vars,
    hostsVar,
    readOnly: raw.read_only ?? false,
    showOutput: raw.show_output ?? false,
    launch: raw.launch ?? {},
    alsoLimit: [...new Set(raw.also_limit)],
    skipsPlays: raw.skips_plays ?? false,
    placements,
  };
  for (const name of placements.keys()) {
    if (!templates.has(name)) {
      node.at('template').report(`${quote(alias)} runs in ${quote(name)}, but has no template there. Add one.`);
    }
    checkGroups(node.at('targets'), name, targets);
    if (!playbook.readOnly) checkPromotion(node.at('environments'), playbook, name, environments);
  }
  return playbook;
}

function isEmpty({ data }: SourceNode): boolean {
  return data === undefined || (Array.isArray(data) && data.length === 0);
}

function checkHostsVar(node: SourceNode, name: string, vars: ReadonlyMap<string, Variable>): void {
  const refusal = vars.has(name)
    ? `${quote(name)} is also in "vars", where a requester could set the hosts freely. Remove it from there.`
    : whyNameRefused(name);
  if (refusal) node.report(refusal);
}

function applyOverride(
  context: CompileContext,
  node: SourceNode,
  alias: string,
  taken: ReadonlySet<string>,
  base: Placement,
): Placement {
  const raw = readFields(node, overrideSchema);
  const environment = base.environment.name;
  const scope = { environment, rateKey: `${environment}/${alias}`, inherited: base.guards };
  context.definitions.checkNames('roles', node.at('roles'));
  return {
    ...base,
    roles: raw.roles ?? base.roles,
    fixedVars: { ...base.fixedVars, ...compileFixedVars(node.at('fixed_vars'), taken) },
    guards: compileGuards(context, node, raw, scope),
  };
}

function checkGroups(list: SourceNode, name: string, targets: Rulebook['targets']): void {
  for (const item of list.items()) {
    const target = typeof item.data === 'string' ? targets.get(item.data) : undefined;
    if (!target || target.groups.has(name)) continue;
    const cause = `The target ${quote(target.name)} has no group in ${quote(name)}, where this playbook runs.`;
    item.report(`${cause} Add one to its "group".`);
  }
}

/** A promotion that can never be earned would close the environment to the playbook for good. */
function checkPromotion(
  list: SourceNode,
  { alias, placements }: Playbook,
  name: string,
  environments: Rulebook['environments'],
): void {
  const sourceOf = (environment: string): string | undefined => placements.get(environment)?.guards.promoteFrom;
  const source = sourceOf(name);
  if (source === undefined || !environments.has(source)) return;
  const lift = `set "overrides: { ${name}: { promote_from: none } }"`;
  if (!placements.has(source)) {
    const cause = `${quote(name)} is promoted from ${quote(source)}, where ${quote(alias)} cannot run.`;
    list.report(`${cause} Add it, or ${lift}.`);
  }
  const passed = new Set<string>();
  for (let step: string | undefined = source; step !== undefined && !passed.has(step); step = sourceOf(step))
    passed.add(step);
  if (passed.has(name))
    list.report(`"promote_from" leads from ${quote(name)} back to itself. Break the circle, or ${lift}.`);
}
