// Makes up the inventories and templates that a rulebook expects to find in AWX.
import type { Environment, Placement, Playbook, Rulebook, Variable } from '../rulebook/rulebook.js';
import {
  BOT,
  ensureGroup,
  ORGANIZATION,
  type Access,
  type SandboxInventory,
  type SandboxQuestion,
  type SandboxTemplate,
  type Site,
} from './site.js';

const FIRST_TEMPLATE_ID = 10;
const PREFIXES = new Map([
  ['development', 'dev'],
  ['staging', 'stg'],
  ['production', 'prod'],
]);

export function deriveSite(rulebook: Rulebook, hostCount: number, allowSimultaneous: boolean): Site {
  const inventories = deriveInventories(rulebook, hostCount);
  return { inventories, templates: deriveTemplates(rulebook, inventories, allowSimultaneous) };
}

/** Shares the hosts evenly among the targets of every environment. */
function deriveInventories(rulebook: Rulebook, hostCount: number): Map<string, SandboxInventory> {
  const inventories = new Map<string, SandboxInventory>();
  const share = Math.floor(hostCount / Math.max(1, rulebook.environments.size * rulebook.targets.size));
  const taken = new Map<string, number>();
  const nextHost = (stem: string): string => {
    const number = (taken.get(stem) ?? 0) + 1;
    taken.set(stem, number);
    return `${stem}-${String(number).padStart(2, '0')}`;
  };

  for (const environment of rulebook.environments.values()) {
    const inventory = inventories.get(environment.inventory) ?? emptyInventory(inventories.size + 1, environment);
    inventories.set(inventory.name, inventory);
    const prefix = PREFIXES.get(environment.name) ?? hostWord(environment.name);

    const filled = new Set<string>();
    for (const target of rulebook.targets.values()) {
      const group = target.groups.get(environment.name);
      if (group === undefined || filled.has(group)) continue;
      const stem = `${prefix}-${hostWord(target.name)}`;
      const hosts = Array.from({ length: Math.max(1, share) }, () => nextHost(stem));
      if (filled.size === 0) {
        const disabled = nextHost(stem);
        inventory.disabled.add(disabled);
        hosts.push(disabled);
        addThroughChildren(inventory, group, hosts);
      } else {
        add(inventory, group, hosts);
      }
      if (environment.group && environment.group !== group) add(inventory, environment.group, hosts);
      filled.add(group);
    }
    add(inventory, 'all', [nextHost(`${prefix}-bastion`)]);
  }
  return inventories;
}

function emptyInventory(id: number, environment: Environment): SandboxInventory {
  return {
    id,
    name: environment.inventory,
    organization: ORGANIZATION,
    groups: new Map([['retired', { hosts: [], children: [] }]]),
    disabled: new Set(),
    hostVars: new Map(),
    access: new Map([[BOT.name, 'use']]),
  };
}

/** The group gets its hosts only through two children, which share one. */
function addThroughChildren(inventory: SandboxInventory, name: string, hosts: readonly string[]): void {
  const half = Math.floor(hosts.length / 2);
  const group = ensureGroup(inventory, name);
  group.children = [...new Set([...group.children, `${name}_east`, `${name}_west`])];
  add(inventory, `${name}_east`, hosts.slice(0, half + 1));
  add(inventory, `${name}_west`, hosts.slice(half));
}

function add(inventory: SandboxInventory, name: string, hosts: readonly string[]): void {
  const group = ensureGroup(inventory, name);
  for (const host of hosts) group.hosts.push(host);
}

function hostWord(name: string): string {
  return (name.toLowerCase().match(/[a-z\d]+/g) ?? ['host']).join('-');
}

interface PlacedPlaybook {
  readonly playbook: Playbook;
  readonly placement: Placement;
}

/** Each template prompts for what its playbooks need and no more, as a careful administrator would set it up. */
function deriveTemplates(
  rulebook: Rulebook,
  inventories: ReadonlyMap<string, SandboxInventory>,
  allowSimultaneous: boolean,
): Map<string, SandboxTemplate> {
  const uses = new Map<string, [PlacedPlaybook, ...PlacedPlaybook[]]>();
  for (const playbook of rulebook.playbooks.values()) {
    for (const placement of playbook.placements.values()) {
      const known = uses.get(placement.template);
      if (known) known.push({ playbook, placement });
      else uses.set(placement.template, [{ playbook, placement }]);
    }
  }
  const executors = [BOT.name, ...[...rulebook.people.values()].flatMap((person) => person.awx ?? [])];

  return new Map(
    [...uses].map(([name, all], index): [string, SandboxTemplate] => {
      const [{ playbook, placement }] = all;
      const some = (holds: (use: PlacedPlaybook) => unknown): boolean => all.some(holds);
      const byLimit = some((use) => !use.playbook.hostsVar);
      // One survey cannot serve playbooks whose variables differ.
      const shared = some((use) => use.playbook !== playbook);
      const survey = shared ? [] : surveyOf(playbook);
      const unasked = shared || survey.length < playbook.vars.size + (playbook.hostsVar ? 1 : 0);
      let access: Map<string, Access> | undefined;
      return [
        name,
        {
          id: FIRST_TEMPLATE_ID + index,
          name,
          description: '',
          project: 8,
          playbook: `${playbook.alias}.yml`,
          inventory: inventories.get(placement.environment.inventory)?.id ?? null,
          limit: '',
          job_type: 'run',
          job_tags: '',
          skip_tags: '',
          scm_branch: '',
          diff_mode: false,
          extra_vars: '',
          ask_inventory_on_launch:
            byLimit || some((use) => use.placement.environment.inventory !== placement.environment.inventory),
          ask_limit_on_launch: byLimit,
          ask_job_type_on_launch: byLimit,
          ask_diff_mode_on_launch: byLimit,
          ask_tags_on_launch: some((use) => use.playbook.launch.job_tags),
          ask_skip_tags_on_launch: some((use) => use.playbook.launch.skip_tags),
          ask_scm_branch_on_launch: some((use) => use.playbook.launch.scm_branch),
          ask_variables_on_launch: unasked || some((use) => Object.keys(use.placement.fixedVars).length > 0),
          survey_enabled: survey.length > 0,
          job_slice_count: 1,
          allow_simultaneous: allowSimultaneous,
          organization: ORGANIZATION,
          survey,
          credentials: [1],
          passwordsNeeded: [],
          workflow: false,
          hostsVar: playbook.hostsVar,
          // Made on first use: thousands of templates times thousands of people would fill the memory.
          get access() {
            access ??= new Map(executors.map((user) => [user, 'execute']));
            return access;
          },
        },
      ];
    }),
  );
}

function surveyOf({ vars, hostsVar }: Playbook): SandboxQuestion[] {
  const questions = [...vars.values()].flatMap((variable) => questionFor(variable) ?? []);
  return hostsVar
    ? [...questions, { variable: hostsVar, type: 'text', required: true, min: 1, default: '' }]
    : questions;
}

function questionFor({ name, required, default: given, expected }: Variable): SandboxQuestion | undefined {
  const { type, choices, min, max } = expected;
  const common = { variable: name, required, default: typeof given === 'object' ? given.join('\n') : (given ?? '') };
  switch (type) {
    case 'bool':
      return { ...common, type: 'multiplechoice', choices: ['true', 'false'], default: String(common.default) };
    case 'int':
      return { ...common, type: 'integer', min, max };
    case 'float':
      return { ...common, type: 'float', min, max };
    case 'str':
      return choices ? { ...common, type: 'multiplechoice', choices } : { ...common, type: 'text', min: 1, max: 1024 };
    case 'list':
      return choices && { ...common, type: 'multiselect', choices: choices.join('\n') };
  }
}
