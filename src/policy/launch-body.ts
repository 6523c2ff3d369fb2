import { LAUNCH_FIELDS, type Mismatch } from '../domain/request/refusal.js';
import type { Vars } from '../domain/request/request.js';
import type { Template } from '../domain/run/awx-facts.js';
import { hostPattern } from '../domain/run/host-name.js';
import type { LaunchBody } from '../domain/run/plan.js';
import { digest } from '../lib/digest.js';
import type { Json } from '../lib/schema.js';
import type { Placement, Playbook } from '../rulebook/rulebook.js';
import type { InventoryFacts } from './facts.js';
import { surveyAnswer } from './survey-answer.js';

export interface LaunchInputs {
  readonly playbook: Playbook;
  readonly placement: Placement;
  readonly inventory: Pick<InventoryFacts, 'id' | 'name' | 'usable' | 'absent'>;
  readonly hosts: readonly string[];
  readonly vars: Vars;
  readonly checkMode: boolean;
  /** Takes the place of the branch, whether the template or the catalog names it. */
  readonly commit?: string;
}

const ATTRIBUTION_VARS = ['interlock_requester', 'interlock_request_id'] as const;

/**
 * Spells a plan as a launch call, and lists all that AWX would not honour. AWX drops what a template does not
 * prompt for and runs anyway, so a field passes only if it is prompted for or the template's own value is equal.
 */
export function launchBody(template: Template, wanted: LaunchInputs): { body: LaunchBody; problems: Mismatch[] } {
  const { playbook, inventory, hosts, checkMode } = wanted;
  const { asks, own } = template;
  const problems: Mismatch[] = [];
  if (!template.canStart) problems.push({ kind: 'cannot_start' });
  if (template.sliced) problems.push({ kind: 'sliced' });
  if (template.needsPasswords) problems.push({ kind: 'needs_passwords' });
  if (asks.inventory && own.inventory !== inventory.id && !inventory.usable)
    problems.push({ kind: 'inventory_not_usable', inventory: inventory.name });
  // Ansible takes `localhost` in a limit only beside a host of the inventory.
  const { alsoLimit } = playbook;
  if (hosts.length === 0 && alsoLimit.length > 0 && alsoLimit.every((host) => inventory.absent?.includes(host)))
    problems.push({ kind: 'limit_matches_nothing', inventory: inventory.name });

  const body: { -readonly [Field in keyof LaunchBody]: LaunchBody[Field] } = {
    inventory: inventory.id,
    job_type: checkMode ? 'check' : 'run',
  };
  // With `hosts_var` the playbook picks its own hosts; a limit is needed only to replace one that would narrow them.
  if (playbook.hostsVar === undefined || own.limit !== '' || hosts.length === 0) {
    body.limit = limitOf(playbook, hosts);
  }
  if (checkMode && asks.diff_mode) body.diff_mode = true;
  Object.assign(body, playbook.launch);
  if (wanted.commit !== undefined) body.scm_branch = wanted.commit;
  for (const field of LAUNCH_FIELDS) {
    const value = body[field];
    if (value !== undefined && !asks[field] && value !== own[field]) problems.push({ kind: 'field_ignored', field });
  }

  const vars = extraVars(template, wanted, problems);
  if (vars.length > 0) body.extra_vars = Object.fromEntries(vars);
  return { body, problems };
}

export function limitOf({ alsoLimit }: Playbook, hosts: readonly string[]): string {
  return hostPattern([...new Set([...hosts, ...alsoLimit])]);
}

/** Whether `hosts_var` goes as a list, each item of which Ansible reads as a pattern of its own. */
export function takesHostList({ survey }: Template, hostsVar: string | undefined): boolean {
  return survey.some(({ variable, type }) => variable === hostsVar && type === 'multiselect');
}

/** The variables that the job must get, before the survey has respelled them. */
export function wantedVars(
  template: Template,
  { playbook: { hostsVar }, placement, hosts, vars }: Pick<LaunchInputs, 'playbook' | 'placement' | 'hosts' | 'vars'>,
): [string, Json][] {
  const wanted: [string, Json][] = [...Object.entries(placement.fixedVars), ...Object.entries(vars)];
  if (hostsVar === undefined) return wanted;
  return [...wanted, [hostsVar, takesHostList(template, hostsVar) ? hosts : hostPattern(hosts)]];
}

function extraVars(template: Template, inputs: LaunchInputs, problems: Mismatch[]): [string, Json][] {
  const wanted = wantedVars(template, inputs);
  const sent: [string, Json][] = [];
  for (const [name, value] of wanted) {
    const question = template.survey.find(({ variable }) => variable === name);
    const answer = question ? surveyAnswer(question, value) : value;
    if (answer === undefined) problems.push({ kind: 'survey_refuses', name });
    else if (question || template.asks.extra_vars) sent.push([name, answer]);
    else if (!Object.hasOwn(template.ownVars, name) || digest(template.ownVars[name]) !== digest(value))
      problems.push({ kind: 'var_ignored', name });
  }
  // A required question must be answered even when it has a default.
  for (const { variable, required } of template.survey) {
    const answered = wanted.some(([name]) => name === variable) || ATTRIBUTION_VARS.some((name) => name === variable);
    if (required && !answered) problems.push({ kind: 'survey_needs', name: variable });
  }
  return sent;
}

/** Names the requester and the request to AWX, wherever the template accepts them. */
export function addAttribution(body: LaunchBody, template: Template, person: string, requestId: string): LaunchBody {
  const values = { interlock_requester: person, interlock_request_id: requestId };
  const accepted = ATTRIBUTION_VARS.filter((name) => {
    const question = template.survey.find(({ variable }) => variable === name);
    return question ? surveyAnswer(question, values[name]) === values[name] : template.asks.extra_vars;
  });
  if (accepted.length === 0) return body;
  return {
    ...body,
    extra_vars: { ...body.extra_vars, ...Object.fromEntries(accepted.map((name) => [name, values[name]])) },
  };
}
