import type { TargetProblem } from '../domain/request/refusal.js';
import type { RunRequest } from '../domain/request/request.js';
import { isPlainHostName } from '../domain/run/host-name.js';
import type { Playbook, Rulebook } from '../rulebook/rulebook.js';
import type { RequestGaps } from './variables.js';

export interface Scope {
  /** Named, or implied as the playbook's only one. */
  readonly targets: readonly string[];
  /** As the person wrote them; only the inventory can say whether they exist. */
  readonly hosts: readonly string[];
  readonly exceptTargets: readonly string[];
  readonly exceptHosts: readonly string[];
}

/** Sorts the named into targets and hosts, and refuses whatever could mean more than the playbook's targets. */
export function readScope(
  rulebook: Rulebook,
  playbook: Playbook,
  request: RunRequest,
  { refusals, missing }: RequestGaps,
): Scope {
  const refuse = (name: string, why: TargetProblem): void => {
    refusals.push({ code: 'target_not_allowed', name, why, allowed: playbook.targets });
  };
  const sort = (names: readonly string[]): [targets: string[], hosts: string[]] => {
    const targets: string[] = [];
    const hosts: string[] = [];
    for (const name of new Set(names)) {
      if (playbook.targets.includes(name)) targets.push(name);
      else if (rulebook.targets.has(name)) refuse(name, 'other_target');
      else if (!isPlainHostName(name)) refuse(name, 'pattern');
      else if (playbook.targets.length === 0) refuse(name, 'unknown_host');
      else hosts.push(name);
    }
    return [targets, hosts];
  };

  const [named, hosts] = sort(request.targets);
  const [exceptTargets, exceptHosts] = sort(request.except);
  const { exactHosts } = request;
  if (request.targets.length === 0 && !exactHosts && playbook.targets.length > 1)
    missing.push({ what: 'target', choices: playbook.targets });
  const targets = playbook.targets.length === 1 ? playbook.targets : named;
  return { targets, hosts: exactHosts ?? hosts, exceptTargets, exceptHosts };
}
