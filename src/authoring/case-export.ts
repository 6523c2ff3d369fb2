import { Document, isMap, visit } from 'yaml';
import { z } from 'zod';
import type { ReasonCode } from '../domain/refusal.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import type { auditRequests } from '../store/schema/audit.js';

export type RequestRow = Pick<
  typeof auditRequests.$inferSelect,
  'person' | 'text' | 'intent' | 'verdict' | 'reasons' | 'playbook' | 'environment' | 'extra_vars' | 'check_mode'
> & { readonly requested_at: Date | string; readonly program?: string | null };

/** A case as it is written in a file. */
export interface WrittenCase {
  readonly as: string;
  readonly kind: string;
  readonly now: string;
  readonly say: string;
  readonly expect: Readonly<Record<string, unknown>>;
}

/** The refusals that need no facts. With any other, the message itself was read as a plan. */
const OF_THE_MESSAGE: readonly ReasonCode[] = [
  'access_expired',
  'unknown_playbook',
  'playbook_not_allowed',
  'unknown_environment',
  'environment_not_allowed',
  'environment_forbidden',
  'target_not_allowed',
  'unknown_var',
  'invalid_var',
  'invalid_ticket',
];

const names = z.array(z.string());
const loggedIntent = z.object({ request: z.object({ targets: names, except: names, later: z.unknown().optional() }) });

/**
 * A logged request as a case that expects what happened then. There is none for a stranger's or a program's request,
 * an erased text or a model's failure. Given the rulebook, it leaves out fixed variables, which no message sets.
 */
export function caseFromRequest(row: RequestRow, rulebook?: Rulebook): WrittenCase | undefined {
  const { person, verdict } = row;
  const text = row.text?.replace(/^\s*\/run(@\w+)?\s/, '');
  if (person === null || row.program || !text?.trim() || verdict === 'error') return undefined;
  return {
    as: person,
    kind: verdict,
    now: new Date(row.requested_at).toISOString(),
    say: text,
    expect: expectationOf(row, rulebook),
  };
}

function expectationOf(row: RequestRow, rulebook: Rulebook | undefined): WrittenCase['expect'] {
  if (row.verdict === 'none') return { outcome: 'none' };
  if (row.verdict === 'asked') return { outcome: 'ask' };
  const reasons = row.reasons.filter((code) => OF_THE_MESSAGE.includes(code));
  if (reasons.length > 0) return { outcome: 'deny', reasons };

  const { playbook, environment, check_mode } = row;
  const request = loggedIntent.safeParse(row.intent).data?.request;
  const fixed = rulebook?.playbooks.get(playbook ?? '')?.placements.get(environment ?? '')?.fixedVars ?? {};
  return {
    outcome: request?.later ? 'ask' : 'plan',
    playbook: playbook ?? undefined,
    environment: environment ?? undefined,
    // The row's hosts come from AWX; only the intent has the names that the person gave.
    targets: request?.targets.length ? request.targets : undefined,
    except: request?.except.length ? request.except : undefined,
    extra_vars: Object.fromEntries(Object.entries(row.extra_vars).filter(([name]) => !Object.hasOwn(fixed, name))),
    check_mode,
  };
}

/** A whole file for `eval`. People's words are quoted, with whatever could steer a terminal escaped. */
export function printCases(tests: readonly WrittenCase[]): string {
  const document = new Document({ tests }, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) === 'expect' && isMap(value)) value.flow = true;
    },
  });
  return document
    .toString({ lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', doubleQuotedAsJSON: true })
    .replace(/[\u007f-\u009f\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
      return `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0') ?? ''}`;
    });
}
