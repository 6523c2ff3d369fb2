import {
  createFinding,
  EVIDENCE_COLUMNS,
  LEAST_REPEATS,
  type AuditFinding,
  type FindingEvidence,
  type FindingsContext,
} from './finding.js';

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
