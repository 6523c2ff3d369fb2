import type { Template } from '../../domain/run/awx-facts.js';
import type { CodeSource, Lack, PassedCommits, Pin } from '../../domain/run/promotion.js';
import type { Placement } from '../../rulebook/rulebook.js';
import { mayRun } from '../access.js';
import type { Authorized } from '../authorize.js';
import type { Facts } from '../facts.js';
import { startTime, type Guard } from './guard.js';

/** Where the playbook must have passed first, if anywhere. */
export function sourceOf({ playbook, placement: { guards } }: Authorized): Placement | undefined {
  return guards.promoteFrom === undefined || playbook.readOnly
    ? undefined
    : playbook.placements.get(guards.promoteFrom);
}

export const promotion: Guard = (authorized, facts) => {
  const { person, playbook, placement } = authorized;
  const { promoteFrom: from, promoteWithinMs: withinMs } = placement.guards;
  const lack = from === undefined || playbook.readOnly ? undefined : lackOf(authorized, facts);
  if (from === undefined || !lack) return undefined;
  const source = sourceOf(authorized);
  const needsRun = lack.kind === 'hosts' ? lack.lacks.some(({ why }) => why !== 'running') : !('inventory' in lack);
  const remedy = !needsRun ? undefined : source && mayRun(person, source) ? 'run' : 'ask';
  return { code: 'not_promoted', from, lack, withinMs, remedy };
};

function lackOf(authorized: Authorized, facts: Facts): Lack | undefined {
  const { promotion: proof = { lack: { kind: 'never_ran' } } } = facts;
  if ('lack' in proof) return proof.lack;
  const age = startTime(authorized, facts) - proof.passedAt;
  return age > authorized.placement.guards.promoteWithinMs ? { kind: 'too_old' } : undefined;
}

/** Undefined unless the request is promoted, so break-glass that passes the guard has no commit to go by. */
function proofOf(authorized: Authorized, facts: Facts): (PassedCommits & { pinnable?: string }) | undefined {
  const from = sourceOf(authorized)?.environment.name;
  const { promotion: proof } = facts;
  return from === undefined || !proof || 'lack' in proof || lackOf(authorized, facts) ? undefined : { ...proof, from };
}

/** AWX takes a commit only where the template prompts for a branch. */
export function pinOf(authorized: Authorized, facts: Facts): Pin | undefined {
  const proof = proofOf(authorized, facts);
  const commit = proof?.pinnable;
  if (!proof || commit === undefined || typeof facts.template === 'string' || !facts.template.asks.scm_branch)
    return undefined;
  return { commit, from: proof.from, others: proof.commits.filter((other) => other !== commit) };
}

export function passedCommits(authorized: Authorized, facts: Facts): PassedCommits | undefined {
  const pin = pinOf(authorized, facts);
  const proof = pin ? { from: pin.from, commits: [pin.commit] } : proofOf(authorized, facts);
  return proof && { from: proof.from, commits: proof.commits };
}

/** The project and branch that this request's job follows, unless it is pinned. */
export function codeSourceOf({ playbook }: Authorized, { project, own }: Template): CodeSource | undefined {
  return project === undefined ? undefined : { project, branch: playbook.launch.scm_branch ?? own.scm_branch };
}
