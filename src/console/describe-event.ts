import { z } from 'zod';
import type { TimelineEvent } from '../audit/query/timeline.js';
import { refusalsInText } from '../domain/audit/refusals.js';
import { requestOf } from '../domain/request/intent.js';
import type { Json } from '../lib/schema.js';
import { refusalLines } from '../wording/refusals/logged.js';
import { nameButton } from './describe-press.js';
import type { Tone } from './parts.js';

/** An event in a reviewer's words. The sentence follows its actor's name, unless `by` names another subject. */
export interface EventDescription {
  readonly by?: string;
  readonly did: string;
  readonly tone: Tone;
  /** For a refusal, each code with what the person was told. */
  readonly why?: readonly string[];
}

const codes = z.array(z.string());
const failedCall = z.object({ failure: z.string() });

const READERS: Readonly<Record<string, string>> = { lexicon: 'The lexicon', model: 'The model' };
const WITHDRAWALS: Readonly<Record<string, string>> = {
  declined: 'declined the card',
  superseded: 'withdrew the card by writing again',
  canceled: 'cancelled the request before its launch',
};

export function displayValue(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map(displayValue).join(', ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function describeEvent(event: TimelineEvent, timezone: string): EventDescription {
  const reasons = codes.safeParse(event.data.reasons).data ?? [];
  const refusals = isTextRetold(event) ? refusalsInText(event.text) : [];
  return { ...describeDeed(event), why: refusalLines({ reasons, refusals }, timezone) };
}

/** The text of a refusal or an outcome is JSON, which is put into words elsewhere. */
export function isTextRetold({ kind, data }: TimelineEvent): boolean {
  return kind === 'outcome' || kind === 'command_refused' || (kind === 'decision' && data.verdict !== 'allowed');
}

/** The log outlives versions of this program, so a key may be absent and a kind unknown. */
function describeDeed(event: TimelineEvent): EventDescription {
  const { kind, data } = event;
  if (kind === 'reading') return describeReading(event);
  const field = (key: string): string => displayValue(data[key]);
  const plan = `plan ${field('plan_hash').slice(0, 8)}`;
  const job = `job ${field('job_id')}`;
  const missing = field('missing');
  const byKind: Record<string, EventDescription> = {
    message: { did: data.button ? `pressed ${nameButton(event.text) ?? 'a button'}` : 'wrote', tone: 'quiet' },
    question: { by: 'Interlock', did: `asked ${missing ? `for the ${missing}` : 'what was meant'}`, tone: 'quiet' },
    decision: { by: 'The policy', ...describeDecision(field, plan) },
    yes: { did: `said yes to ${plan}, by ${field('how')}`, tone: 'busy' },
    approval: { did: `approved ${plan}`, tone: 'busy' },
    approval_refused: { did: `refused to approve ${plan}`, tone: 'warn' },
    override: { did: `broke the glass, passing ${field('passed') || 'no guard'}`, tone: 'bad' },
    due: { by: 'The set time', did: 'came', tone: 'quiet' },
    withdrawn: { did: WITHDRAWALS[field('why')] ?? 'withdrew the request', tone: 'quiet' },
    expired: { by: 'The request', did: `expired while ${field('waiting_in').replaceAll('_', ' ')}`, tone: 'quiet' },
    launch: { by: 'Interlock', did: `set out to launch ${plan} with template ${field('template_id')}`, tone: 'busy' },
    launched: { by: 'AWX', did: `created ${job}${data.sought ? ', found after a lost reply' : ''}`, tone: 'busy' },
    not_launched: { by: 'No job', did: 'was launched', tone: 'bad' },
    launch_unknown: { by: 'Interlock', did: 'could not tell whether a job was launched', tone: 'bad' },
    job_found: { by: 'AWX', did: `showed ${job} again`, tone: 'warn' },
    job_differs: { by: 'AWX', did: `has ${job} with other ${field('fields')} than were confirmed`, tone: 'bad' },
    cancel: { did: `asked to cancel the job${data.why === 'asked' ? '' : `: ${field('why')}`}`, tone: 'warn' },
    settled: { did: `settled the run as ${field('outcome')}`, tone: 'warn' },
    redaction: { did: `erased the text of events ${field('erased')}`, tone: 'warn' },
    command_refused: { did: `tried ${field('command')}, and was refused`, tone: 'warn' },
    check: { did: `checked a request, which would be ${field('verdict')}`, tone: 'warn' },
    pause: { did: `paused ${field('environment') || 'every environment'}`, tone: 'warn' },
    resume: { did: `resumed ${field('environment') || 'every environment'}`, tone: 'good' },
    outcome: describeOutcome(data, job),
  };
  return byKind[kind] ?? { did: `logged ${kind.replaceAll('_', ' ')}`, tone: 'quiet' };
}

function describeReading({ data, text }: TimelineEvent): EventDescription {
  const failure = failedCall.safeParse(data.model_call).data?.failure;
  if (failure && data.read_by === 'model') return { by: 'The model', did: `gave no reading: ${failure}`, tone: 'bad' };
  const request = requestOf(JSON.parse(text ?? 'null'));
  const asked =
    request &&
    [
      request.playbook,
      request.environment && `on ${request.environment}`,
      request.targets.length > 0 && `for ${request.targets.join(', ')}`,
      request.except.length > 0 && `except ${request.except.join(', ')}`,
      request.vars.length > 0 && `with ${request.vars.map(({ name, value }) => `${name}=${value}`).join(', ')}`,
      request.checkMode && 'as a dry run',
    ]
      .filter(Boolean)
      .join(' ');
  const by = READERS[displayValue(data.read_by)];
  if (by === undefined) return { did: `asked for ${asked ?? 'a run'}`, tone: 'quiet' };
  return {
    by,
    did: asked ? `read it as ${asked}` : text === null ? 'read it' : 'found no clear request',
    tone: 'quiet',
  };
}

function describeDecision(field: (key: string) => string, plan: string): EventDescription {
  const again = field('stage') === 'gate' ? ' at the gate' : '';
  const version = field('rulebook_version') && ` (rulebook ${field('rulebook_version')})`;
  switch (field('verdict')) {
    case 'allowed':
      return { did: `allowed ${plan}${again}${version}`, tone: 'good' };
    case 'denied':
      return { did: `refused it${again}${version}`, tone: 'warn' };
    case 'error':
      return { did: `could not decide: ${field('reasons') || field('why')}`, tone: 'bad' };
    default:
      return { did: 'had nothing to decide', tone: 'quiet' };
  }
}

function describeOutcome(data: TimelineEvent['data'], job: string): EventDescription {
  const { status, counts, outcome } = data;
  const hosts = Object.entries(counts ?? {}).filter(([, count]) => count !== 0);
  const tally = hosts.map(([name, count]) => `${String(count)} ${name.replace('_', ' ')}`).join(', ');
  // Release 0.1.0 logged such a run as successful.
  const departed = displayValue(data.extra_hosts) || (data.incomplete === false && displayValue(data.missed_hosts));
  const isPartial = outcome === 'partial' || (status === 'successful' && Boolean(departed));
  return {
    by: 'AWX',
    did: `reported ${job} as ${displayValue(status)}${isPartial ? ', but the run is partial' : ''}${tally && `. Hosts: ${tally}`}`,
    tone: status === 'successful' && !isPartial ? 'good' : status === 'canceled' ? 'quiet' : 'bad',
  };
}
