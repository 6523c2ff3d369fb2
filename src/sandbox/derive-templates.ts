import type { Placement, Playbook, Rulebook, Variable } from '../rulebook/rulebook.js';
import {
  BOT,
  ORGANIZATION,
  type Access,
  type SandboxInventory,
  type SandboxQuestion,
  type SandboxTemplate,
} from './site.js';

interface PlacedPlaybook {
  readonly playbook: Playbook;
  readonly placement: Placement;
}

const FIRST_ID = 10;

/** Each template prompts for what its playbooks need and no more, as a careful administrator would set it up. */
export function deriveTemplates(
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
          id: FIRST_ID + index,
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
