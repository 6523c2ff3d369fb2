import { setImmediate } from 'node:timers/promises';
import type { ReasonCode } from '../../domain/request/refusal.js';
import { digest } from '../../lib/digest.js';
import type { Playbook, Rulebook } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';

export type NameKind = 'playbook' | 'environment' | 'target' | 'variable' | 'words';

export interface SuggestedPhrase {
  readonly phrase: string;
  readonly add_to: 'playbook' | 'environment';
  readonly name: string;
}

/** What a finding is about. Its id is made of this alone, so it stays the same as the evidence grows. */
export type FindingSubject =
  | { readonly type: 'unknown_name'; readonly what: NameKind; readonly name: string; readonly playbook?: string }
  | ({ readonly type: 'missing_phrase' } & SuggestedPhrase)
  | {
      readonly type: 'repeated_refusal';
      readonly person: string;
      readonly reasons: readonly ReasonCode[];
      readonly playbook: string | null;
      readonly environment: string | null;
    }
  | { readonly type: 'misread_card'; readonly playbook: string; readonly field: string; readonly meant: string | null }
  | { readonly type: 'failing_playbook'; readonly playbook: string; readonly environment: string }
  | { readonly type: 'unused_right'; readonly right: 'run' | 'approve' | 'playbook'; readonly environment?: string };

export interface FindingEvidence {
  /** Requests, or for a right, those who left it unused. */
  readonly count: number;
  /** All of them. */
  readonly requests: readonly string[];
  /** Who asked; for a right, the people or playbooks that it concerns. */
  readonly names: readonly string[];
}

export type AuditFinding = FindingSubject & {
  readonly id: string;
  readonly summary: string;
  readonly advice: string;
  /** It names only the first few requests. */
  readonly evidence: FindingEvidence;
  readonly all_requests: readonly string[];
};

/** What the lexicon makes of a logged message, by the current rulebook. */
export interface LexiconReader {
  /** The phrase that would let it read the message as this playbook, if one would. */
  missingPhrase(text: string, playbook: Playbook, environment: string | null): SuggestedPhrase | undefined;
  /** The name in an order such as "run flush-dns", if it fits no playbook. */
  unknownPlaybook(text: string): string | undefined;
  /** The words that it cannot place, in the likeliest reading for this person. */
  unknownWords(text: string, person: string): string | undefined;
}

export interface FindingsContext {
  readonly db: Session;
  readonly rulebook: Rulebook;
  readonly reader: LexiconReader;
  /** The start of the window, in ISO 8601. */
  readonly since: string;
  readonly now: number;
}

/** Fewer than this is chance. */
export const LEAST_REPEATS = 3;
export const MOST_OF_A_TYPE = 20;
const REQUESTS_SHOWN = 3;

/** The columns of `FindingEvidence`, for a grouped query on `audit_requests r`. */
export const EVIDENCE_COLUMNS = `count(*)::int as count,
  array_agg(r.request_id order by r.requested_at desc) as requests,
  array_remove(array_agg(distinct r.person), null) as names`;

export function createFinding(
  subject: FindingSubject,
  { count, requests, names }: FindingEvidence,
  summary: string,
  advice: string,
): AuditFinding {
  return {
    id: `${subject.type}-${digest(subject).slice(0, 10)}`,
    ...subject,
    summary,
    advice,
    evidence: { count, requests: requests.slice(0, REQUESTS_SHOWN), names },
    all_requests: requests,
  };
}

/** Joins the evidence of rows that turn out to be about the same thing, and keeps what is repeated. */
export async function groupRepeated<Row extends FindingEvidence, About>(
  rows: readonly Row[],
  subjectsOf: (row: Row) => readonly About[],
): Promise<[About, FindingEvidence][]> {
  const found = new Map<string, [About, FindingEvidence]>();
  for (const row of rows) {
    // In the console this runs beside the bot, whose replies must not wait for hundreds of readings.
    await setImmediate();
    for (const subject of subjectsOf(row)) {
      const key = JSON.stringify(subject);
      const { count = 0, requests = [], names = [] } = found.get(key)?.[1] ?? {};
      const joined = {
        count: count + row.count,
        requests: requests.concat(row.requests),
        names: [...new Set([...names, ...row.names])].sort(),
      };
      found.set(key, [subject, joined]);
    }
  }
  return [...found.values()].filter(([, { count }]) => count >= LEAST_REPEATS);
}
