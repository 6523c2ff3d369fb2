import { UserError } from '../lib/user-error.js';
import { accessEnded } from '../policy/access.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';
import { isProgramName } from './invites.js';
import type { Grant } from './tokens.js';

/** Refuses a token that could never work, and gives its person. */
export function checkGrant(rulebook: Rulebook, grant: Grant, now: number): Person {
  if (!isProgramName(grant.program))
    throw new UserError("A program's name is up to 40 lower-case letters, digits and dashes, such as deploy-agent.");
  const person = rulebook.people.get(grant.person);
  if (!person) throw unknownNameError('person', grant.person);
  if (accessEnded(person, now))
    throw new UserError(`The access of ${person.name} has ended. Extend their \`until\` in the rulebook first.`);
  for (const name of grant.playbooks ?? []) if (!rulebook.playbooks.has(name)) throw unknownNameError('playbook', name);
  for (const name of grant.environments ?? [])
    if (!rulebook.environments.has(name)) throw unknownNameError('environment', name);
  return person;
}

function unknownNameError(what: string, name: string): UserError {
  return new UserError(
    `The rulebook in force has no ${what} ${JSON.stringify(name)}. Check the name; if it is new, run interlock reload first.`,
  );
}
