import type { Awx } from '../../awx/awx.js';
import { fewAtATime } from '../../awx/few-at-a-time.js';
import type { Mismatch } from '../../domain/request/refusal.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { mismatchText } from '../../wording/refusals/mismatch.js';
import { plainText } from '../../wording/text/plain.js';
import { spansOf } from '../../wording/text/spans.js';
import { Voice } from '../../wording/text/voice.js';
import { checkHosts } from './awx-hosts.js';
import { checkTemplate } from './awx-template.js';

/** An error stops runs, or lets one differ from its card. A warning stops only some requests. */
export type Severity = 'error' | 'warning';

export interface AwxFinding {
  readonly severity: Severity;
  /** Such as `deploy-app in dev, staging (template "Deploy")`. */
  readonly subject: string;
  /** The cause, then the setting that mends it. */
  readonly message: string;
}

export type Report = (severity: Severity, problem: Mismatch | string) => void;

const VOICE = new Voice({ language: 'en', timezone: 'UTC' });

/** Everything that AWX would not run as the rulebook says. It only reads, and throws `AwxError` if it cannot. */
export async function checkAgainstAwx(rulebook: Rulebook, awx: Awx): Promise<AwxFinding[]> {
  const environments = [...rulebook.environments.values()];
  const playbooks = [...rulebook.playbooks.values()];
  const placements = playbooks.flatMap((playbook) => [...playbook.placements.values()]);
  const inventories = await byName(
    environments.map(({ inventory }) => inventory),
    (name) => awx.inventory(name),
  );
  const templates = await byName(
    placements.map(({ template }) => template),
    (name) => awx.template(name),
  );

  const findings = new Findings();
  const hosts = new Map(
    environments.map((environment) => {
      const report = findings.about(environment.name, (names) => `environment ${names}`);
      const inventory = inventories.get(environment.inventory) ?? 'missing';
      if (typeof inventory !== 'string') return [environment, checkHosts(rulebook, environment, inventory, report)];
      report('error', { kind: `inventory_${inventory}`, inventory: environment.inventory });
      return [environment, undefined];
    }),
  );

  for (const playbook of playbooks) {
    for (const placement of playbook.placements.values()) {
      const { environment, roles } = placement;
      const note = findings.about(
        environment.name,
        (names) => `${playbook.alias} in ${names} (template "${placement.template}")`,
      );
      // A draft that nobody may run must not fail the check of all the rest.
      const report: Report = (severity, problem) => note(roles.length > 0 ? severity : 'warning', problem);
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

async function byName<T>(names: readonly string[], ask: (name: string) => Promise<T>): Promise<Map<string, T>> {
  return new Map(await fewAtATime([...new Set(names)], async (name) => [name, await ask(name)] as const));
}

/** Says a thing once, with all the environments in which it holds. */
class Findings {
  readonly #found = new Map<
    string,
    Omit<AwxFinding, 'subject'> & { where: Set<string>; title: (names: string) => string }
  >();

  about(environment: string, title: (names: string) => string): Report {
    return (severity, problem) => {
      const message =
        typeof problem === 'string' ? problem : plainText({ spans: spansOf(mismatchText(problem, VOICE)) });
      const key = JSON.stringify([severity, title(''), message]);
      const where = this.#found.get(key)?.where ?? new Set();
      this.#found.set(key, { severity, message, title, where: where.add(environment) });
    };
  }

  all(): AwxFinding[] {
    return [...this.#found.values()].map(({ where, title, ...rest }) => ({
      ...rest,
      subject: title([...where].join(', ')),
    }));
  }
}
