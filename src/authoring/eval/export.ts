// Turns logged requests into cases, for `interlock audit cases`.
import { Document, isMap, visit } from 'yaml';
import { decodePress } from '../../domain/chat/press.js';
import { withoutRunCommand } from '../../domain/chat/update.js';
import { requestOf } from '../../domain/request/intent.js';
import type { ReasonCode } from '../../domain/request/refusal.js';
import type { auditRequests } from '../../store/schema/audit.js';

export type LoggedRequest = Pick<
  typeof auditRequests.$inferSelect,
  'person' | 'text' | 'intent' | 'verdict' | 'reasons'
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

/**
 * A logged request as a case that expects what happened then. There is none for a stranger's or a program's request,
 * a button, an erased text or a model's failure.
 */
export function caseFromRequest(row: LoggedRequest): WrittenCase | undefined {
  const say = withoutRunCommand(row.text ?? '');
  const expect = expectationOf(row);
  if (row.person === null || row.program || !say.trim() || decodePress(say) || !expect) return undefined;
  return { as: row.person, kind: row.verdict, now: new Date(row.requested_at).toISOString(), say, expect };
}

function expectationOf({ verdict, reasons: given, intent }: LoggedRequest): WrittenCase['expect'] | undefined {
  if (verdict === 'error') return undefined;
  if (verdict === 'none') return { outcome: 'none' };
  if (verdict === 'asked') return { outcome: 'ask' };
  const reasons = given.filter((code) => OF_THE_MESSAGE.includes(code));
  if (reasons.length > 0) return { outcome: 'deny', reasons };

  // The row's own hosts and variables include what AWX and the catalog added. The intent has only what was said.
  const request = requestOf(intent);
  if (!request) return undefined;
  return {
    outcome: request.later ? 'ask' : 'plan',
    playbook: request.playbook,
    environment: request.environment,
    targets: request.targets.length > 0 ? request.targets : undefined,
    except: request.except,
    extra_vars: Object.fromEntries(request.vars.map(({ name, value }) => [name, value])),
    check_mode: request.checkMode,
    ticket: request.ticket,
  };
}

/** A whole file for `eval`. People's words are quoted, with whatever could steer a terminal escaped. */
export function formatCases(tests: readonly WrittenCase[]): string {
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
