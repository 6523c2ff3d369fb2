import type { ReasonCode } from '../../domain/request/refusal.js';
import {
  createFinding,
  EVIDENCE_COLUMNS,
  LEAST_REPEATS,
  MOST_OF_A_TYPE,
  type AuditFinding,
  type FindingEvidence,
  type FindingsContext,
} from './finding.js';

interface Row extends FindingEvidence {
  readonly person: string;
  readonly reasons: readonly ReasonCode[];
  readonly playbook: string | null;
  readonly environment: string | null;
}

/** These are told of as unknown names. */
const ABOUT_NAMES: readonly ReasonCode[] = ['unknown_playbook', 'unknown_environment', 'unknown_var'];

const GRANT = 'If this is their work, give them the role in policies/people.yaml. If it is not, ask why they try.';
const ADVICE: Readonly<Partial<Record<ReasonCode, string>>> = {
  unknown_user: 'If this is a colleague, add their Telegram id to policies/people.yaml.',
  access_expired: 'Their until date has passed. Move it, or remove them from policies/people.yaml.',
  playbook_not_allowed: GRANT,
  environment_forbidden: GRANT,
  right_missing: GRANT,
  awx_role_missing: 'Give them Execute on the template in AWX, or take away the role that offers it here.',
  environment_not_allowed: "If the playbook is meant to run there, add that to the playbook's environments.",
  target_not_allowed: "Check the playbook's targets. Ask about any attempt to use all or a pattern.",
  production_host: 'A host of this environment is also in a production group. Check the inventory.',
  invalid_var: "Check that the variable's choices, range or pattern cover the values that people need.",
  rate_limited: 'Ask why they run it so often. If that is right, give the playbook its own rate_limit in overrides.',
  too_many_hosts: 'Split the target into smaller ones, or raise max_hosts for this playbook in overrides.',
  frozen: 'Make sure that they know of the freeze, and that it is still needed.',
  not_promoted: 'Tell them to run the same plan first in the environment that promote_from names.',
  template_mismatch: 'Run interlock check --awx, which names the setting of the template to change.',
  no_hosts: "Run interlock check --awx: the target's group is missing or empty in that inventory.",
};

export async function findRepeatedRefusals({ db, since }: FindingsContext): Promise<AuditFinding[]> {
  const rows = await db.query<Row>(
    `select coalesce(r.person, 'telegram:' || r.telegram_id, 'somebody') as person, reasons, playbook, environment, ${EVIDENCE_COLUMNS}
     from audit_requests r
     where r.requested_at >= $1 and r.verdict = 'denied' and not reasons && $2::text[]
     group by 1, 2, 3, 4 having count(*) >= ${LEAST_REPEATS}
     order by count desc, 1, 2, 3, 4 limit ${MOST_OF_A_TYPE}`,
    [since, ABOUT_NAMES],
  );
  return rows.map(({ person, reasons, playbook, environment, ...evidence }) => {
    const what = `${playbook ? ` ${playbook}` : ''}${environment ? ` on ${environment}` : ''}`;
    return createFinding(
      { type: 'repeated_refusal', person, reasons, playbook, environment },
      evidence,
      `${person} was refused${what} ${evidence.count} times: ${reasons.join(', ')}`,
      reasons.map((reason) => ADVICE[reason]).find(Boolean) ??
        'Read these requests, and ask whether the rule or the habit should change.',
    );
  });
}
