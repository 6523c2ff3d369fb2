import type { AuditEvent, RequestColumns } from '../../domain/audit/event.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { Authorized } from '../../policy/authorize.js';
import type { Decision } from '../../policy/decide.js';
import type { Facts } from '../../policy/facts.js';
import type { VersionedRulebook } from '../../store/rulebooks.js';

type EventData = AuditEvent['data'];

/** A decision with the facts that it rested on. */
export interface Judgement {
  readonly version: number;
  readonly authorized: Authorized;
  readonly facts: Facts;
  readonly decision: Decision;
}

/** The request's names, where the rulebook knows them. Any other name is the person's own text, which is never chained. */
export function knownNames({ rulebook }: VersionedRulebook, request: RunRequest | undefined): RequestColumns {
  const { playbook, environment } = request ?? {};
  return {
    playbook: playbook !== undefined && rulebook.playbooks.has(playbook) ? playbook : null,
    environment: environment !== undefined && rulebook.environments.has(environment) ? environment : null,
    check_mode: request?.checkMode ?? false,
  };
}

/** A refusal that needed no facts. */
export function refusedData(
  current: VersionedRulebook,
  request: RunRequest | undefined,
  refusals: readonly Refusal[],
): EventData {
  return {
    verdict: 'denied',
    reasons: codesOf(refusals),
    ...knownNames(current, request),
    rulebook_version: current.version,
  };
}

export function judgedData({ version, authorized, facts, decision }: Judgement): EventData {
  const { playbook, placement, request, vars } = authorized;
  const result =
    decision.verdict === 'denied'
      ? { reasons: codesOf(decision.refusals), hosts: decision.hosts }
      : {
          reasons: [],
          hosts: [...decision.plan.spec.hosts, ...playbook.alsoLimit],
          plan_hash: decision.plan.hash,
          passed: codesOf(decision.passed),
        };
  return {
    verdict: decision.verdict,
    ...result,
    playbook: playbook.alias,
    environment: placement.environment.name,
    extra_vars: { ...placement.fixedVars, ...vars },
    check_mode: request.checkMode,
    ticket: request.ticket ?? null,
    rulebook_version: version,
    facts,
  };
}
