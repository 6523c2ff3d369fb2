import {
  createFinding,
  EVIDENCE_COLUMNS,
  LEAST_REPEATS,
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
       where requested_at >= $1 and outcome in ('successful', 'failed') and not check_mode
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
