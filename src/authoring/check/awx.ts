import type { Awx } from '../../awx/awx.js';
import { fewAtATime } from '../../awx/few-at-a-time.js';
import type { Inventory } from '../../domain/run/awx-facts.js';
import { isPlainHostName } from '../../domain/run/host-name.js';
import { isProductionElsewhere, productionInventories, type Censuses } from '../../policy/production-hosts.js';
import { quote, suggestName } from '../../rulebook/problem.js';
import { absentHosts } from '../../policy/facts.js';
import type { Environment, Rulebook } from '../../rulebook/rulebook.js';
import { mismatchText } from '../../wording/refusals/mismatch.js';
import { plainText, spansOf } from '../../wording/text/spans.js';
import { Voice } from '../../wording/text/voice.js';
import { groupBy } from '../group-by.js';
import { checkTemplate, type ReportFinding, type Severity } from './awx-template.js';

interface AwxFinding {
  readonly severity: Severity;
  /** Such as `deploy-app in dev, staging (template "Deploy")`. */
  readonly subject: string;
  /** The cause, then the setting that mends it. */
  readonly message: string;
}

type Title = (environments: string) => string;

const HOSTS_NAMED = 5;
const VOICE = new Voice({ language: 'en', timezone: 'UTC' });

/** Everything that AWX would not run as the rulebook says. It only reads, and throws `AwxError` if it cannot. */
export async function checkAgainstAwx(rulebook: Rulebook, awx: Awx): Promise<AwxFinding[]> {
  const environments = [...rulebook.environments.values()];
  const playbooks = [...rulebook.playbooks.values()];
  const inventoryNames = environments.map(({ inventory }) => inventory);
  const templateNames = playbooks.flatMap(({ placements }) => [...placements.values()].map(({ template }) => template));
  const inventories = await fetchByName(inventoryNames, (name) => awx.inventory(name));
  const censuses = await fetchByName(environments.flatMap(productionInventories), (name) => awx.census(name));
  const templates = await fetchByName(templateNames, (name) => awx.template(name));

  const found: { severity: Severity; message: string; environment: string; title: Title }[] = [];
  function reporterFor({ name: environment }: Environment, title: Title): ReportFinding {
    return (severity, problem) => {
      const message =
        typeof problem === 'string' ? problem : plainText({ spans: spansOf(mismatchText(problem, VOICE)) });
      found.push({ severity, message, environment, title });
    };
  }

  const hosts = new Map(
    environments.map((environment) => {
      const report = reporterFor(environment, (names) => `environment ${names}`);
      const inventory = inventories.get(environment.inventory) ?? 'missing';
      for (const name of productionInventories(environment))
        if (typeof censuses.get(name) === 'string') report('error', { kind: 'production_unread', inventory: name });
      if (typeof inventory !== 'string')
        return [environment, checkHosts(rulebook, environment, inventory, censuses, report)];
      report('error', { kind: `inventory_${inventory}`, inventory: environment.inventory });
      return [environment, undefined];
    }),
  );

  for (const playbook of playbooks) {
    for (const placement of playbook.placements.values()) {
      const { environment, roles } = placement;
      const note = reporterFor(
        environment,
        (names) => `${playbook.alias} in ${names} (template "${placement.template}")`,
      );
      // A draft that nobody may run must not fail the check of all the rest.
      const report: ReportFinding = (severity, problem) => note(roles.length > 0 ? severity : 'warning', problem);
      const template = templates.get(placement.template) ?? 'missing';
      const inventory = inventories.get(environment.inventory);
      if (typeof template === 'string') {
        report('error', { kind: template === 'workflow' ? template : `template_${template}` });
        continue;
      }
      const byTarget = hosts.get(environment);
      const hostLists = playbook.targets.map((target) => byTarget?.get(target) ?? []);
      const usable =
        typeof inventory === 'object'
          ? { ...inventory, absent: absentHosts(playbook.alsoLimit, inventory) }
          : undefined;
      checkTemplate(template, { playbook, placement, inventory: usable, hostLists }, report);
    }
  }
  // A thing is said once, with all the environments in which it holds.
  return groupBy(found, ({ severity, title, message }) => [severity, title(''), message]).map((alike) => {
    const [{ severity, title, message }] = alike;
    return { severity, message, subject: title([...new Set(alike.map(({ environment }) => environment))].join(', ')) };
  });
}

async function fetchByName<T>(names: readonly string[], ask: (name: string) => Promise<T>): Promise<Map<string, T>> {
  return new Map(await fewAtATime([...new Set(names)], async (name) => [name, await ask(name)] as const));
}

/** Checks the groups that an environment's playbooks use, and returns the hosts of each target there. */
function checkHosts(
  { playbooks, targets }: Rulebook,
  environment: Environment,
  inventory: Inventory,
  censuses: Censuses,
  report: ReportFinding,
): Map<string, string[]> {
  const place = `the inventory ${quote(inventory.name)}`;
  const hostsOf = (group: string): ReadonlySet<string> | undefined => {
    const hosts = inventory.groups.get(group);
    const hint = (): string =>
      inventory.groups.size > 0
        ? suggestName(group, inventory.groups.keys())
        : 'It has no groups: sync it, or use another.';
    if (!hosts) report('error', `There is no group ${quote(group)} in ${place}. ${hint()}`);
    else if (hosts.size === 0)
      report('error', `The group ${quote(group)} in ${place} has no enabled host. Add or enable one.`);
    return hosts?.size ? hosts : undefined;
  };
  const own = environment.group === undefined ? undefined : hostsOf(environment.group);
  const isProduction = (host: string): boolean =>
    environment.productionGroups.some((group) => inventory.groups.get(group)?.has(host)) ||
    isProductionElsewhere(environment, censuses, inventory.addresses, host);

  const used = [...playbooks.values()].filter(({ placements }) => placements.has(environment.name));
  const byTarget = new Map<string, string[]>();
  for (const name of new Set(used.flatMap((playbook) => playbook.targets))) {
    const group = targets.get(name)?.groups.get(environment.name);
    const all = group === undefined ? undefined : hostsOf(group);
    if (!all) continue;
    const hosts = [...all].filter((host) => own?.has(host) ?? true);
    byTarget.set(name, hosts);

    const target = `The target ${quote(name)}`;
    const production = quoteFirstHosts(hosts.filter(isProduction));
    const unsafe = quoteFirstHosts(hosts.filter((host) => !isPlainHostName(host) || inventory.groups.has(host)));
    if (hosts.length === 0) report('error', `${target} has no host in this environment's group. Add one in AWX.`);
    if (production)
      report('error', `${target} holds production hosts: ${production}. Take them out of one of the groups.`);
    if (unsafe)
      report('error', `${target} holds hosts that AWX would read as a pattern or a group: ${unsafe}. Rename them.`);
    const { maxHosts = Infinity } = environment.guards;
    if (hosts.length > maxHosts) {
      report('warning', `${target} has ${hosts.length} hosts, so "max_hosts: ${maxHosts}" refuses a run on all of it.`);
    }
  }
  return byTarget;
}

function quoteFirstHosts(hosts: readonly string[]): string {
  return hosts.slice(0, HOSTS_NAMED).map(quote).join(', ') + (hosts.length > HOSTS_NAMED ? ', …' : '');
}
