// Findings about what keeps going wrong: failed runs, misread cards and refusals.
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

interface FailureGroup extends FindingEvidence {
  readonly playbook: string;
  readonly environment: string;
  readonly ended: number;
}

/** Playbooks that fail in at least a quarter of their runs in one environment. */
export async function findFailingPlaybooks({ db, rulebook, since }: FindingsContext): Promise<AuditFinding[]> {
  const rows = await db.query<FailureGroup>(
    `with failing as (
       select playbook, environment, count(*)::int as ended from audit_requests
       where requested_at >= $1 and outcome in ('successful', 'partial', 'failed') and not check_mode
       group by 1, 2
       having count(*) filter (where outcome = 'failed') >= greatest(${LEAST_REPEATS}, count(*) / 4.0))
     select playbook, environment, ended, ${EVIDENCE_COLUMNS}
     from failing join audit_requests r using (playbook, environment)
     where r.requested_at >= $1 and r.outcome = 'failed' and not r.check_mode
     group by 1, 2, 3`,
    [since],
  );
  return rows
    .filter(({ playbook }) => rulebook.playbooks.has(playbook))
    .map(({ playbook, environment, ended, ...evidence }) =>
      createFinding(
        { type: 'failing_playbook', playbook, environment },
        evidence,
        `${playbook} failed in ${evidence.count} of ${ended} runs on ${environment}`,
        'Look in these requests for a host that fails each time. If there is none, mend the playbook or its template.',
      ),
    );
}

interface CorrectionGroup extends FindingEvidence {
  readonly playbook: string;
  readonly field: 'playbook' | 'environment' | 'hosts' | 'variables';
  readonly meant: string | null;
}

/** Cards that got no yes, where the person's very next request, within two minutes, was for another plan and got one. */
export async function findMisreadCards({ db, since }: FindingsContext): Promise<AuditFinding[]> {
  const rows = await db.query<CorrectionGroup>(
    `select r.playbook, corrected.field, corrected.meant, ${EVIDENCE_COLUMNS}
     from audit_requests r,
       lateral (
         select * from audit_requests n
         where n.person = r.person and n.requested_at >= r.requested_at and n.text_seq > r.text_seq
           and n.requested_at < r.requested_at + interval '2 minutes' and n.playbook is not null
         order by n.requested_at, n.text_seq limit 1) next,
       lateral (
         select field, meant from (values
           (1, 'playbook', next.playbook, next.playbook <> r.playbook),
           (2, 'environment', next.environment, next.environment <> r.environment),
           (3, 'hosts', null, next.hosts <> r.hosts),
           (4, 'variables', null, next.extra_vars <> r.extra_vars)) as fields (rank, field, meant, differs)
         where differs order by rank limit 1) corrected
     where r.requested_at >= $1 and r.outcome = 'withdrawn' and r.confirmed_at is null and r.text is not null
       and next.confirmed_at is not null
     group by 1, 2, 3 having count(*) >= ${LEAST_REPEATS}`,
    [since],
  );
  return rows.map(({ playbook, field, meant, ...evidence }) =>
    createFinding(
      { type: 'misread_card', playbook, field, meant },
      evidence,
      `${evidence.count} cards for ${playbook} were withdrawn, and people then confirmed ${meant ?? `other ${field}`}`,
      `Compare each message with its card. If it was misread, mend the phrases that gave the ${field}, and add the message to policies/tests.yaml.`,
    ),
  );
}

interface RefusalGroup extends FindingEvidence {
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
  const rows = await db.query<RefusalGroup>(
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
