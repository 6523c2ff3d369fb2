import { z } from 'zod';
import type { Receipt } from '../domain/request/receipt.js';
import { codesOf } from '../domain/request/refusal.js';
import { hostCountsSchema } from '../domain/run/host-result.js';
import { presetsSchema } from '../domain/run/preset.js';
import { cancelOf, isIn, jobOf, runStateSchema, UNFINISHED, type Run } from '../domain/run/run.js';
import type { RequestStatus } from '../programs/own-runs.js';
import { wordRefusal } from '../wording/refusals/refusal.js';
import { plainText } from '../wording/text/spans.js';

const reasons = z.array(z.string()).describe('The codes of the refusals; empty unless denied');

const planOutput = z.object({
  playbook: z.string(),
  environment: z.string(),
  production: z.boolean(),
  hosts: z.array(z.string()),
  extra_vars: z.record(z.string(), z.unknown()).describe("With the defaults and the catalog's fixed values"),
  check_mode: z.boolean(),
  commit: z
    .string()
    .optional()
    .describe('The commit that passed in the earlier environment, if the job is pinned to it'),
  from_template: presetsSchema.describe('What the AWX template adds, masked. A value that may be a secret is absent'),
});

const hosts = z.array(z.string());

/** What a program may know of how a job ended. It holds none of the job's own text, which could steer a model. */
const outcomeOutput = z.object({
  status: z.string().describe("AWX's own word. Go by the run's state, which is partial where that word hides a gap"),
  counts: hostCountsSchema.optional().describe('Hosts, each counted once. ok and changed are those that are done'),
  done_hosts: hosts.optional().describe('They reached the end of the playbook'),
  failed_hosts: hosts.describe('Failed or unreachable'),
  unfinished_hosts: hosts.optional().describe('They began, and nothing shows that they reached the end'),
  missed_hosts: hosts.describe('On the card, but the job did not reach them'),
  extra_hosts: hosts.describe('Reached by the job, but not on the card'),
  skipped_plays: z.number().optional().describe('How many plays had no hosts'),
  scm_revision: z.string().optional().describe('The commit that it ran'),
  passed_revisions: z.array(z.string()).optional().describe('Set if it was promoted by runs at other commits: theirs'),
  skipped_tasks: z.number().optional().describe('How many tasks a dry run could not try: a real run may change more'),
  incomplete: z.boolean().describe("AWX's results are not all in"),
});

const jobOutput = z.object({ id: z.number(), status: z.string(), url: z.string() }).optional();

export const decisionOutput = z.object({
  verdict: z.enum(['allowed', 'denied']),
  reasons,
  explanations: z.array(z.string()).describe('For each refusal, why, and what to do instead'),
  ...planOutput.partial().shape,
  approvals_needed: z.number().optional().describe('Further people who must agree after the confirmation'),
});

export const receiptOutput = z.object({
  request_id: z.string(),
  state: runStateSchema.describe('As it was when the request was first made. get_run gives the present one'),
  ...decisionOutput.shape,
  confirm_by: z.string().optional().describe('When the card expires'),
});

export const runOutput = z.object({
  request_id: z.string(),
  state: runStateSchema,
  finished: z.boolean().describe('The state will not change again'),
  reasons,
  ...planOutput.partial().shape,
  cancel_requested: z.boolean().optional(),
  job: jobOutput,
  outcome: outcomeOutput.optional(),
});

export function decisionView({ refusals, card }: Receipt, timezone: string): z.infer<typeof decisionOutput> {
  return {
    verdict: card ? 'allowed' : 'denied',
    reasons: codesOf(refusals),
    explanations: refusals.map((refusal) => plainText({ spans: wordRefusal(refusal, { language: 'en', timezone }) })),
    ...(card && { ...planView(card), approvals_needed: card.approvalsNeeded }),
  };
}

export function receiptView(receipt: Receipt, timezone: string): z.infer<typeof receiptOutput> {
  const { requestId, card } = receipt;
  return {
    request_id: requestId,
    state: card ? 'awaiting_confirmation' : 'denied',
    ...decisionView(receipt, timezone),
    confirm_by: card && new Date(card.deadline).toISOString(),
  };
}

export function runView({ requestId, reasons: codes, run, outcome }: RequestStatus): z.infer<typeof runOutput> {
  const now = run?.state ?? 'denied';
  return {
    request_id: requestId,
    state: now,
    finished: !run || !isIn(run, UNFINISHED),
    reasons: now === 'denied' ? [...codes] : [],
    ...(run && { ...planView(run), cancel_requested: cancelOf(run) !== undefined, job: jobOutput.parse(jobOf(run)) }),
    outcome: outcome && outcomeOutput.parse(outcome),
  };
}

function planView({ plan, presets }: Pick<Run, 'plan' | 'presets'>): z.infer<typeof planOutput> {
  const { playbook, environment, production, hosts, alsoLimit, fixedVars, vars, checkMode } = plan;
  return {
    playbook,
    environment,
    production,
    hosts: [...hosts, ...alsoLimit],
    extra_vars: { ...fixedVars, ...vars },
    check_mode: checkMode,
    commit: plan.pin?.commit,
    from_template: presets,
  };
}
