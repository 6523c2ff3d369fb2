import type { Right } from '../../domain/request/refusal.js';
import { accessEnded, holdsRight, identityOf, mayRun } from '../../policy/access.js';
import { approvalsRequired, isApprover } from '../../policy/guards/approval.js';
import type { Person, Rulebook } from '../../rulebook/rulebook.js';

const NAMED = 5;

/** What is valid, but would surprise its author at a bad moment. */
export function findWarnings(rulebook: Rulebook, now: number): string[] {
  const admitted = [...rulebook.peopleByTelegram.values()];
  // With no ids the rulebook serves the demo, in which everyone can speak.
  const people = admitted.length > 0 ? admitted : [...rulebook.people.values()];
  const holders = (right: Right): Person[] => people.filter((person) => holdsRight(person, right, now));

  const warnings = [...findApproverShortages(rulebook, people, now), ...findProductionOverlaps(rulebook)];
  if (admitted.length === 0) {
    warnings.push('Nobody has a Telegram id, so only the demo admits anyone. Add "telegram: ID" under "people".');
  }
  if (holders('pause').length > 0 && holders('resume').length === 0) {
    warnings.push('Someone can pause runs, but nobody can resume them in chat. Give a role "can: [resume]".');
  }
  return warnings;
}

function findApproverShortages(rulebook: Rulebook, people: readonly Person[], now: number): string[] {
  const holders = people.filter((person) => holdsRight(person, 'approve', now));
  const identities = new Set(holders.map(identityOf));
  const theirEntries = people.filter((person) => identities.has(identityOf(person)) && !accessEnded(person, now));
  return [...rulebook.environments.keys()].flatMap((environment) => {
    const stuck = [...rulebook.playbooks.values()].filter((playbook) => {
      const placement = playbook.placements.get(environment);
      const needed = placement ? approvalsRequired({ playbook, placement }) : 0;
      if (!placement || needed === 0) return false;
      const approvers = new Set(holders.filter((person) => isApprover(person, placement, now)).map(identityOf));
      if (approvers.size !== needed) return approvers.size < needed;
      // A requester's own approval never counts.
      return theirEntries.some((person) => approvers.has(identityOf(person)) && mayRun(person, placement));
    });
    if (stuck.length === 0) return [];
    const names = stuck.slice(0, NAMED).map(({ alias }) => alias);
    if (stuck.length > NAMED) names.push(`and ${stuck.length - NAMED} more`);
    return `Too few people can approve in ${environment} (${names.join(', ')}). An approver needs "can: [approve]" and a role in "approvers", by default the environment's "roles". Add people or roles.`;
  });
}

/** Environments in which every host of some target would be refused as a production host. */
function findProductionOverlaps({ environments, targets }: Rulebook): string[] {
  return [...environments.values()].flatMap(({ name, group, productionGroups }) => {
    const own = [group, ...[...targets.values()].map(({ groups }) => groups.get(name))];
    const shared = productionGroups.find((productionGroup) => own.includes(productionGroup));
    if (shared === undefined) return [];
    return `In ${name}, all of the group ${shared} counts as production. Give each environment of that inventory its own "group".`;
  });
}
