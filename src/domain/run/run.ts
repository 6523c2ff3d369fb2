import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';
import { chatAddressSchema } from '../chat/channel.js';
import { languageSchema, localizedSchema } from '../chat/language.js';
import { LIMITS } from '../limits.js';
import { refusalSchema } from '../request/refusal.js';
import { evidenceSchema, laterSchema, runRequestSchema } from '../request/request.js';
import { jobStatusSchema } from './job.js';
import { machinesSchema } from './machine.js';
import { launchBodySchema, planSpecSchema } from './plan.js';
import { presetsSchema } from './preset.js';
import { codeSourceSchema, passedCommitsSchema, targetHostsSchema } from './promotion.js';

/** Every state of a run, with the states that may follow it. */
export const NEXT_STATES = {
  awaiting_confirmation: ['awaiting_approval', 'scheduled', 'queued', 'withdrawn', 'expired', 'denied'],
  awaiting_approval: ['scheduled', 'queued', 'withdrawn', 'expired', 'denied'],
  scheduled: ['queued', 'withdrawn', 'expired', 'denied'],
  queued: ['launching', 'withdrawn', 'expired', 'denied'],
  launching: ['running', 'not_launched', 'unknown'],
  running: ['successful', 'partial', 'failed', 'canceled', 'unknown'],
  unknown: ['running', 'not_launched', 'successful', 'failed', 'canceled'],
  successful: [],
  partial: [],
  failed: [],
  canceled: [],
  not_launched: [],
  withdrawn: [],
  expired: [],
  denied: [],
} as const;

export type RunState = keyof typeof NEXT_STATES;
export const runStateSchema = z.enum(Object.keys(NEXT_STATES) as RunState[]);

/** AWX has not heard of a run in these states. */
export const WAITING = ['awaiting_confirmation', 'awaiting_approval', 'scheduled', 'queued'] as const;
/** A job exists, or may. */
export const IN_AWX = ['launching', 'running', 'unknown'] as const;
/** A run in any other state has ended. */
export const UNFINISHED = [...WAITING, ...IN_AWX] as const;

const originSchema = z.object({
  requestId: z.string(),
  person: z.string(),
  /** The program that asked for the person, if one did. */
  program: z.string().optional(),
  place: chatAddressSchema,
  language: languageSchema,
});
/** Who asked, and where the answers go. */
export type Origin = Parsed<typeof originSchema>;

/** What a run has in every state: its origin, and what its card shows. */
export const runBaseSchema = originSchema.extend({
  id: z.string(),
  /** Raised by every write, which holds only if the stored run still has the one before. */
  revision: z.number(),
  createdAt: z.number(),
  request: runRequestSchema,
  plan: planSpecSchema,
  planHash: z.string(),
  /** Of the plan's fingerprint. It is kept only in a run that waits, and never in the log or a notice. 0.1.0 had none. */
  salt: z.string().optional(),
  /** What the template adds to the plan, masked. The plan's fingerprint covers it. */
  presets: presetsSchema.default([]),
  description: localizedSchema,
  /** The variables that took their default. */
  defaulted: strings,
  evidence: evidenceSchema,
  /** The guards that break-glass passes. */
  passed: listOf(refusalSchema),
  later: laterSchema.optional(),
  showOutput: z.boolean(),
  skipsPlays: z.boolean().default(false),
  /** The plays that the playbook's last run skipped, of which the card warns. */
  likelySkips: strings.default([]),
  /** Its card did not answer the person's last message, so no typed yes confirms it and no message withdraws it. */
  buttonOnly: z.boolean().default(false),
  approvalsNeeded: z.number(),
  approvedBy: strings,
});

export type RunBase = Parsed<typeof runBaseSchema>;

/** Recorded before the launch call, so that a lost reply can be sought. */
const launchSchema = z.object({
  at: z.number(),
  body: launchBodySchema,
  /** The template's newest job before ours. */
  watermark: z.number(),
  /** The rate limit that this launch counts against. */
  rateKey: z.string(),
  /** The requester's Telegram id, which outlasts a change of their name. */
  telegram: z.number().optional(),
  machines: machinesSchema.optional(),
  /** The `also_limit` names that the inventory lacked. */
  absent: strings.optional(),
  /** For a later promotion: the whole of each target that it touches, and where its playbook comes from, masked. */
  targets: targetHostsSchema.optional(),
  code: codeSourceSchema.optional(),
  /** Set if this run is itself promoted. */
  passed: passedCommitsSchema.optional(),
});

export const runJobSchema = z.object({
  id: z.number(),
  status: jobStatusSchema,
  url: z.string(),
  /** AWX's reason why it has not started, masked. */
  waitsFor: z.string().optional(),
});
export type RunJob = Parsed<typeof runJobSchema>;

export const cancelCauseSchema = z.discriminatedUnion('why', [
  z.object({ why: z.literal('asked'), by: z.string() }),
  z.object({ why: z.enum(['never_started', 'paused', 'frozen', 'differs']) }),
]);
export type CancelCause = Parsed<typeof cancelCauseSchema>;

/** `deadline`: when the state runs out. */
const confirmed = { confirmedAt: z.number(), deadline: z.number() };
const launched = { launch: launchSchema, cancel: cancelCauseSchema.optional() };
/** Whether the requester has been told that AWX is not answering. */
const toldOfOutage = z.boolean().default(false);
const ended = {
  ...launched,
  /** A run that an operator settled may have none. */
  job: runJobSchema.optional(),
  /** The plays that had no hosts although the catalog expects none such. Absent where the job did not show it. */
  skippedPlays: strings.optional(),
  /** AWX did not give all of the job's events, so a skipped play may have gone unseen. */
  incomplete: z.literal(true).optional(),
};

function inState<const State extends RunState, Fields extends z.ZodRawShape>(
  state: State,
  fields: Fields,
): z.ZodObject<{ state: z.ZodLiteral<State> } & Fields> {
  return z.object({ state: z.literal(state), ...fields });
}

const awaitingConfirmation = inState('awaiting_confirmation', { deadline: z.number() });
/** `asked`: approvers who were asked and, as far as we know, reached. */
const awaitingApproval = inState('awaiting_approval', { ...confirmed, asked: strings });

const stageSchema = z.discriminatedUnion('state', [
  awaitingConfirmation,
  awaitingApproval,
  inState('scheduled', confirmed),
  inState('queued', { ...confirmed, toldOfOutage }),
  inState('launching', { ...confirmed, ...launched, toldOfOutage }),
  inState('running', { ...launched, job: runJobSchema, toldOfOutage }),
  /** With a `job`, AWX no longer shows it. Release 0.1.0 stored no `since`: the runs loop gives such a run one. */
  inState('unknown', { ...launched, job: runJobSchema.optional(), since: z.number().optional() }),
  inState('successful', ended),
  /** AWX calls the job successful, but it did not do all and only what the card showed. */
  inState('partial', ended),
  inState('failed', ended),
  inState('canceled', ended),
  inState('not_launched', launched),
  inState('withdrawn', {}),
  inState('expired', {}),
  inState('denied', { refusedBy: z.string().optional() }),
]);
/** A state, with what a run has only in that state. */
export type Stage = Parsed<typeof stageSchema>;

export const runSchema = z.intersection(runBaseSchema, stageSchema);
const unsalted = runBaseSchema.omit({ salt: true });
/** This and the two below are for notices. */
export const shownRunSchema = z.intersection(unsalted, stageSchema);
export const awaitingConfirmationSchema = z.intersection(unsalted, awaitingConfirmation);
export const awaitingApprovalSchema = z.intersection(unsalted, awaitingApproval);

/** A run in one of these states, or in any. */
export type Run<State extends RunState = RunState> = Extract<RunBase & Stage, { state: State }>;
export type WaitingRun = Run<(typeof WAITING)[number]>;
export type RunInAwx = Run<(typeof IN_AWX)[number]>;

export function isIn<State extends RunState>(run: Run, states: readonly State[]): run is Run<State> {
  return states.some((state) => state === run.state);
}

export function jobOf(run: Run): RunJob | undefined {
  return 'job' in run ? run.job : undefined;
}

/** The hosts of a launched run that should each have a result. */
export function expectedHosts({ plan, launch }: Run<'running' | 'unknown'>): string[] {
  const others = plan.alsoLimit.filter((host) => host !== 'localhost' && !launch.absent?.includes(host));
  const hosts = [...new Set([...plan.hosts, ...others])];
  return hosts.length > 0 ? hosts : ['localhost'];
}

/** Whether a run has been unknown for so long that it has let go of its hosts. */
export function isLongUnknown(run: Run, now: number): boolean {
  return run.state === 'unknown' && run.since !== undefined && now >= run.since + LIMITS.unknownHoldsHostsMs;
}

export function cancelOf(run: Run): CancelCause | undefined {
  return 'cancel' in run ? run.cancel : undefined;
}
