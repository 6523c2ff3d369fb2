import type { Awx } from '../../awx/awx.js';
import { fewAtATime } from '../../awx/few-at-a-time.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { FindingCollector, type AwxFinding, type ReportFinding } from './awx-findings.js';
import { checkHosts } from './awx-hosts.js';
import { checkTemplate } from './awx-template.js';

/** Everything that AWX would not run as the rulebook says. It only reads, and throws `AwxError` if it cannot. */
export async function checkAgainstAwx(rulebook: Rulebook, awx: Awx): Promise<AwxFinding[]> {
  const environments = [...rulebook.environments.values()];
  const playbooks = [...rulebook.playbooks.values()];
  const placements = playbooks.flatMap((playbook) => [...playbook.placements.values()]);
  const inventories = await fetchByName(
    environments.map(({ inventory }) => inventory),
    (name) => awx.inventory(name),
  );
  const templates = await fetchByName(
    placements.map(({ template }) => template),
    (name) => awx.template(name),
  );

  const findings = new FindingCollector();
  const hosts = new Map(
    environments.map((environment) => {
      const report = findings.reporterFor(environment.name, (names) => `environment ${names}`);
      const inventory = inventories.get(environment.inventory) ?? 'missing';
      if (typeof inventory !== 'string') return [environment, checkHosts(rulebook, environment, inventory, report)];
      report('error', { kind: `inventory_${inventory}`, inventory: environment.inventory });
      return [environment, undefined];
    }),
  );

  for (const playbook of playbooks) {
    for (const placement of playbook.placements.values()) {
      const { environment, roles } = placement;
      const note = findings.reporterFor(
        environment.name,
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
      const usable = typeof inventory === 'object' ? inventory : undefined;
      checkTemplate(template, { playbook, placement, inventory: usable, hostLists }, report);
    }
  }
  return findings.all();
}

async function fetchByName<T>(names: readonly string[], ask: (name: string) => Promise<T>): Promise<Map<string, T>> {
  return new Map(await fewAtATime([...new Set(names)], async (name) => [name, await ask(name)] as const));
}
