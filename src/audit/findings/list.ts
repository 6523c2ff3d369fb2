import { MOST_OF_A_TYPE, type AuditFinding, type FindingsContext } from './finding.js';
import { findFailingPlaybooks, findMisreadCards, findRepeatedRefusals } from './recurring.js';
import { findUnusedRights } from './unused-rights.js';
import { findMissingPhrases, findUnknownNames } from './vocabulary.js';

export const FINDINGS_DAYS = 30;

const FINDERS = [
  findFailingPlaybooks,
  findMisreadCards,
  findRepeatedRefusals,
  findUnknownNames,
  findMissingPhrases,
  findUnusedRights,
];

/** What the log says is worth mending: by type, the gravest first, and within a type the most frequent. */
export async function listFindings(context: FindingsContext): Promise<AuditFinding[]> {
  const found: AuditFinding[] = [];
  // One at a time, so that a reviewer never takes more than one of the bot's connections.
  for (const find of FINDERS) {
    const ofType = await find(context);
    ofType.sort((a, b) => b.evidence.count - a.evidence.count || a.id.localeCompare(b.id));
    found.push(...ofType.slice(0, MOST_OF_A_TYPE));
  }
  return found;
}

/** The ids of all the requests behind a finding. Undefined if this window has no such finding. */
export async function findRequestsOfFinding(
  context: FindingsContext,
  id: string,
): Promise<readonly string[] | undefined> {
  return (await listFindings(context)).find((finding) => finding.id === id)?.all_requests;
}
