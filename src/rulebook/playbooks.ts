import type { Context } from './context.js';
import { compileFixedVars } from './fixed-vars.js';
import { compileGuards } from './guards.js';
import { byEnvironment } from './places.js';
import { quote } from './problem.js';
import type { Placement, Playbook, Rulebook, Variable } from './rulebook.js';
import { overrideSchema, playbookSchema } from './schema.js';
import { readFields } from './shape.js';
import type { SourceNode } from './source.js';
import { whyNameRefused } from './variable-rules.js';
import { compileVariable, inBothLanguages } from './variables.js';

type Places = Pick<Rulebook, 'environments' | 'targets'>;

export function compilePlaybook(context: Context, places: Places, spot: SourceNode): Playbook {
  const { definitions } = context;
  const alias = spot.name;
  const raw = readFields(spot, playbookSchema);
  for (const section of ['environments', 'targets', 'roles'] as const)
    definitions.checkNames(section, spot.at(section));
  definitions.checkKeys('environments', spot.at('overrides'));
  // A draft from `import` has no roles, and needs hosts only once somebody may run it.
  const isDraft = raw.roles?.length === 0 && !spot.has('overrides');
  if (!isDraft && isEmpty(spot.at('targets')) && isEmpty(spot.at('also_limit')) && spot.entries().length > 0) {
    spot.at('targets').report(`${quote(alias)} has no hosts to run on. List its "targets", or set "also_limit".`);
  }

  const vars = new Map(
    spot
      .at('vars')
      .entries()
      .map((entry) => [entry.name, compileVariable(context, entry)]),
  );
  const hostsVar = raw.hosts_var;
  if (hostsVar !== undefined) checkHostsVar(spot.at('hosts_var'), hostsVar, vars);
  const taken = new Set([...vars.keys(), ...(hostsVar === undefined ? [] : [hostsVar])]);
  const roles = raw.roles ?? [];
  const fixedVars = compileFixedVars(spot.at('fixed_vars'), taken);
  const templates = byEnvironment(definitions, spot.at('template'), raw.template ?? '');

  const placements = new Map<string, Placement>();
  for (const environment of places.environments.values()) {
    const { name, guards } = environment;
    const override = spot.at('overrides', name);
    const template = templates.get(name) ?? '';
    const placement = overridden(context, override, alias, taken, { environment, template, roles, fixedVars, guards });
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
    ...(hostsVar !== undefined && { hostsVar }),
    readOnly: raw.read_only ?? false,
    showOutput: raw.show_output ?? false,
    launch: raw.launch ?? {},
    alsoLimit: [...new Set(raw.also_limit)],
    placements,
  };
  for (const name of placements.keys()) {
    if (!templates.has(name)) {
      spot.at('template').report(`${quote(alias)} runs in ${quote(name)}, but has no template there. Add one.`);
    }
    checkGroups(spot.at('targets'), name, places);
    if (!playbook.readOnly) checkPromotion(spot, playbook, name, places);
  }
  return playbook;
}

function isEmpty({ data }: SourceNode): boolean {
  return data === undefined || (Array.isArray(data) && data.length === 0);
}

function checkHostsVar(spot: SourceNode, name: string, vars: ReadonlyMap<string, Variable>): void {
  const refusal = vars.has(name)
    ? `${quote(name)} is also in "vars", where a requester could set the hosts freely. Remove it from there.`
    : whyNameRefused(name);
  if (refusal) spot.report(refusal);
}

function overridden(
  context: Context,
  spot: SourceNode,
  alias: string,
  taken: ReadonlySet<string>,
  base: Placement,
): Placement {
  if (spot.data === undefined) return base;
  const raw = readFields(spot, overrideSchema);
  const environment = base.environment.name;
  context.definitions.checkNames('roles', spot.at('roles'));
  return {
    ...base,
    roles: raw.roles ?? base.roles,
    fixedVars: { ...base.fixedVars, ...compileFixedVars(spot.at('fixed_vars'), taken) },
    guards: compileGuards(context, spot, raw, {
      environment,
      rateKey: `${environment}/${alias}`,
      inherited: base.guards,
    }),
  };
}

function checkGroups(list: SourceNode, name: string, { targets }: Places): void {
  for (const item of list.items()) {
    const target = typeof item.data === 'string' ? targets.get(item.data) : undefined;
    if (!target || target.groups.has(name)) continue;
    item.report(
      `The target ${quote(target.name)} has no group in ${quote(name)}, where this playbook runs. Add one to its "group".`,
    );
  }
}

/** A promotion that can never be earned would close the environment to the playbook for good. */
function checkPromotion(
  spot: SourceNode,
  { alias, placements }: Playbook,
  name: string,
  { environments }: Places,
): void {
  const sourceOf = (environment: string): string | undefined => placements.get(environment)?.guards.promoteFrom;
  const source = sourceOf(name);
  if (source === undefined || !environments.has(source)) return;
  const lift = `set "overrides: { ${name}: { promote_from: none } }"`;
  if (!placements.has(source)) {
    spot
      .at('environments')
      .report(
        `${quote(name)} is promoted from ${quote(source)}, where ${quote(alias)} cannot run. Add it, or ${lift}.`,
      );
  }
  const passed = new Set<string>();
  for (let step: string | undefined = source; step !== undefined && !passed.has(step); step = sourceOf(step))
    passed.add(step);
  if (passed.has(name)) {
    spot
      .at('environments')
      .report(`"promote_from" leads from ${quote(name)} back to itself. Break the circle, or ${lift}.`);
  }
}
