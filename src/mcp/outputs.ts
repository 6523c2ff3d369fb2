import { z } from 'zod';
import { codesOf } from '../domain/request/refusal.js';
import type { PlanSpec } from '../domain/run/plan.js';
import { NEXT_STATES, UNFINISHED } from '../domain/run/run.js';
import { outcomeSchema, type RequestStatus } from '../programs/own-runs.js';
import type { Receipt } from '../store/schema/programs.js';
import { wordRefusal } from '../wording/refusals/refusal.js';
import { plainText } from '../wording/text/spans.js';

const state = z.enum(Object.keys(NEXT_STATES));
const reasons = z.array(z.string()).describe('The codes of the refusals; empty unless denied');

const planOutput = z.object({
  playbook: z.string(),
  environment: z.string(),
  production: z.boolean(),
  hosts: z.array(z.string()),
  extra_vars: z.record(z.string(), z.unknown()).describe("With the defaults and the catalog's fixed values"),
  check_mode: z.boolean(),
});

export const decisionOutput = z.object({
  verdict: z.enum(['allowed', 'denied']),
  reasons,
  explanations: z.array(z.string()).describe('For each refusal, why, and what to do instead'),
  ...planOutput.partial().shape,
  approvals_needed: z.number().optional().describe('Further people who must agree after the confirmation'),
});

export const receiptOutput = z.object({
  request_id: z.string(),
  state: state.describe('As it was when the request was first made. get_run gives the present one'),
  ...decisionOutput.shape,
  confirm_by: z.string().optional().describe('When the card expires'),
});

export const runOutput = z.object({
  request_id: z.string(),
  state,
  finished: z.boolean().describe('The state will not change again'),
  reasons,
  ...planOutput.partial().shape,
  cancel_requested: z.boolean().optional(),
  job: z.object({ id: z.number(), status: z.string(), url: z.string() }).optional(),
  outcome: outcomeSchema.optional(),
});

export function decisionView({ refusals, card }: Receipt, timezone: string): z.infer<typeof decisionOutput> {
  return {
    verdict: card ? 'allowed' : 'denied',
    reasons: codesOf(refusals),
    explanations: refusals.map((refusal) => plainText({ spans: wordRefusal(refusal, { language: 'en', timezone }) })),
    ...(card && { ...planView(card.plan), approvals_needed: card.approvalsNeeded }),
  };
}

export function receiptView(receipt: Receipt, timezone: string): z.infer<typeof receiptOutput> {
  const { requestId, card } = receipt;
  return {
    request_id: requestId,
    state: card ? 'awaiting_confirmation' : 'denied',
    ...decisionView(receipt, timezone),
    confirm_by: card?.deadline === undefined ? undefined : new Date(card.deadline).toISOString(),
  };
}

export function runView({ requestId, reasons: codes, run, outcome }: RequestStatus): z.infer<typeof runOutput> {
  const now = run?.state ?? 'denied';
  return {
    request_id: requestId,
    state: now,
    finished: !UNFINISHED.includes(now),
    reasons: now === 'denied' ? [...codes] : [],
    ...(run && { ...planView(run.plan), cancel_requested: run.cancel !== undefined, job: run.job }),
    outcome,
  };
}

function planView(plan: PlanSpec): z.infer<typeof planOutput> {
  const { playbook, environment, production, hosts, alsoLimit, fixedVars, vars, checkMode } = plan;
  return {
    playbook,
    environment,
    production,
    hosts: [...hosts, ...alsoLimit],
    extra_vars: { ...fixedVars, ...vars },
    check_mode: checkMode,
  };
}
