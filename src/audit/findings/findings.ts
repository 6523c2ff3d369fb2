import { failingPlaybooks } from './failing-playbooks.js';
import { MOST_OF_A_TYPE, type Finding, type Search } from './finding.js';
import { misreadCards } from './misread-cards.js';
import { repeatedRefusals } from './repeated-refusals.js';
import { unknownNames } from './unknown-names.js';
import { unusedRights } from './unused-rights.js';
import { wordings } from './wordings.js';

export const FINDINGS_DAYS = 30;

const FINDERS = [failingPlaybooks, misreadCards, repeatedRefusals, unknownNames, wordings, unusedRights];

/** What the log says is worth mending: by type, the gravest first, and within a type the most frequent. */
export async function listFindings(search: Search): Promise<Finding[]> {
  const found: Finding[] = [];
  // One at a time, so that a reviewer never takes more than one of the bot's connections.
  for (const find of FINDERS) {
    const ofType = await find(search);
    ofType.sort((a, b) => b.evidence.count - a.evidence.count || a.id.localeCompare(b.id));
    found.push(...ofType.slice(0, MOST_OF_A_TYPE));
  }
  return found;
}
