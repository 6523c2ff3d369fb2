import { LACKS } from '../../src/domain/run/promotion.js';
import type { Alert } from '../../src/domain/chat/alert.js';
import type { Notice } from '../../src/domain/chat/notice.js';
import type { Mismatch, Refusal } from '../../src/domain/request/refusal.js';
import { restOf } from '../../src/domain/run/host-result.js';
import type { Outcome } from '../../src/domain/run/outcome.js';
import type { Run } from '../../src/domain/run/run.js';
import { summarizeRun } from '../../src/domain/run/summary.js';

export const at = Date.UTC(2027, 2, 1, 9, 30);
export const job = { id: 12345, status: 'running', url: 'https://awx.example/#/jobs/playbook/12345' } as const;

export function runOf(plan = {}, rest = {}): Run {
  return {
    id: '00112233445566aa',
    requestId: 'r7k2m9',
    person: 'senior1',
    state: 'awaiting_confirmation',
    createdAt: at,
    deadline: at + 300_000,
    description: { en: 'Deploy the application', ru: 'Выкладка приложения' },
    defaulted: ['run_migrations'],
    evidence: { environment: 'stage', hosts: 'backend' },
    approvalsNeeded: 0,
    approvedBy: [],
    passed: [],
    presets: [],
    likelySkips: [],
    request: {},
    ...rest,
    plan: {
      playbook: 'deploy-app',
      environment: 'staging',
      production: false,
      template: { name: 'Deploy application' },
      hosts: ['app-1', 'app-2'],
      alsoLimit: [],
      vars: { version: '1.10', run_migrations: false },
      fixedVars: {},
      launch: {},
      checkMode: false,
      ...plan,
    },
  };
}

/** `resultsOf({ done: ['a'], failed: ['b'] })`. A host that is done or unfinished has been changed. */
export function resultsOf(hostsByResult, extra = {}) {
  return Object.entries(hostsByResult).flatMap(([result, hosts]) =>
    hosts.map((host) => ({ host, result, changed: ['done', 'unfinished'].includes(result), offCard: false, ...extra })),
  );
}

export function outcomeOf(fields: Partial<Outcome>, { checkMode = false, cancel = undefined } = {}): Notice {
  const empty = { failures: [], changes: [], skippedPlays: [], skippedTasks: [], explanation: '', output: '' };
  const hosts = resultsOf({ done: ['app-1', 'app-2'] });
  const outcome = { status: 'successful', started: true, incomplete: false, hosts, ...empty, ...fields };
  const run = runOf({ checkMode }, { job });
  const rest = outcome.status === 'deleted' ? 0 : restOf(run.plan, outcome.hosts).length;
  return { kind: 'outcome', run: summarizeRun(run), outcome, cancel, rest };
}

const problems: Mismatch[] = [
  ...['template_missing', 'template_ambiguous', 'workflow', 'cannot_start', 'sliced', 'needs_passwords'].map(
    (kind) => ({ kind }),
  ),
  ...[
    'inventory_missing',
    'inventory_ambiguous',
    'inventory_not_usable',
    'production_unread',
    'limit_matches_nothing',
  ].map((kind) => ({
    kind,
    inventory: 'Staging',
  })),
  { kind: 'field_ignored', field: 'limit' },
  ...['var_ignored', 'survey_needs', 'survey_refuses'].map((kind) => ({ kind, name: 'version' })),
];

const each = (whys: string[], refusal) => whys.map((why) => ({ ...refusal, why }));

export const refusals: Refusal[] = [
  { code: 'unknown_user', userId: 1234567, chatId: 1234567 },
  { code: 'chat_not_allowed', userId: 1234567, chatId: -1005 },
  { code: 'access_expired', since: at },
  { code: 'right_missing', right: 'pause' },
  { code: 'unknown_playbook', name: 'redeploy', nearest: ['deploy-app'] },
  { code: 'playbook_not_allowed', playbook: 'vacuum-db', roles: ['senior'] },
  ...each(['no_user_name', 'no', 'cannot_tell'], { code: 'awx_role_missing', template: 'Deploy' }),
  { code: 'unknown_environment', name: 'qa', allowed: ['dev', 'staging'] },
  { code: 'environment_not_allowed', environment: 'dev', allowed: ['staging'] },
  { code: 'environment_forbidden', environment: 'prod', roles: ['senior'], allowed: ['dev'] },
  ...each(['pattern', 'other_target', 'unknown_host', 'ambiguous_host', 'unsafe_host', 'mixed'], {
    code: 'target_not_allowed',
    name: 'db',
    allowed: ['web'],
  }),
  { code: 'production_host', hosts: ['app-9'] },
  { code: 'no_hosts', inventory: 'Staging', groups: ['appservers'] },
  { code: 'too_many_hosts', count: 81, max: 80 },
  { code: 'unknown_var', name: 'force', allowed: ['version'] },
  ...each(['value', 'repeated'], {
    code: 'invalid_var',
    name: 'minutes',
    value: '0',
    expected: { type: 'int', min: 1, max: 240 },
  }),
  { code: 'invalid_ticket', ticket: 'X-1', pattern: 'OPS-\\d+' },
  ...each(['past', 'too_far', 'too_many'], { code: 'invalid_time' }),
  { code: 'rate_limited', limit: 3, windowMs: 3_600_000, retryAt: at + 1000 },
  { code: 'frozen', reason: 'Quarter end', until: at },
  { code: 'paused', by: 'senior2', environment: 'prod' },
  {
    code: 'hosts_busy',
    holders: [{ requestId: 'a1', person: 'senior2', playbook: 'vacuum-db', jobId: 12345, hosts: ['db-1'] }],
  },
  { code: 'not_promoted', from: 'staging' },
  ...[
    { lack: { kind: 'too_old' }, remedy: 'ask' },
    {
      lack: { kind: 'hosts', lacks: LACKS.map((why, more) => ({ why, hosts: [`app-${more}`], more })) },
      remedy: 'run',
    },
    { lack: { kind: 'unread', inventory: 'Staging' } },
    { lack: { kind: 'no_hosts', inventory: 'Staging' } },
  ].map((details) => ({ code: 'not_promoted', from: 'staging', withinMs: 30 * 86_400_000, ...details })),
  { code: 'not_approved', needed: 2 },
  { code: 'rulebook_contested', version: 3 },
  { code: 'too_few_approvers', needed: 2, approvers: ['max'], roles: ['senior'] },
  { code: 'not_an_approver', environment: 'prod', roles: ['senior'] },
  { code: 'template_mismatch', template: 'Deploy', problems: problems.slice(0, 6) },
  { code: 'template_mismatch', template: 'Deploy', problems: problems.slice(6) },
  { code: 'plan_changed' },
  ...each(['json_type', 'comma'], {
    code: 'invalid_var',
    name: 'tags',
    value: '[1,"a,b"]',
    expected: { type: 'list' },
  }),
  { code: 'outside_token', what: 'environment', allowed: ['dev'] },
  { code: 'too_many_cards', max: 3 },
  {
    code: 'incomplete_request',
    missing: [
      { what: 'target', choices: ['web', 'app'] },
      { what: 'var', name: 'minutes', expected: { type: 'int' } },
      { what: 'ticket', pattern: 'OPS-\\d+' },
    ],
  },
  ...['token_ended', 'no_chat', 'secret_in_request', 'key_reused'].map((code) => ({ code })),
  ...each(['down', 'token_rejected', 'forbidden', 'bad_reply'], { code: 'awx_unavailable' }),
];

const run = summarizeRun(runOf());
const running = summarizeRun(runOf({}, { job, state: 'running' }));
const pauses = [{ environment: 'prod', by: 'senior2', at }];
const offers = [
  {
    playbook: 'deploy-app',
    description: runOf().description,
    phrases: ['deploy', 'выкати'],
    environments: ['dev', 'staging'],
    targets: ['app'],
    vars: [
      { name: 'version', required: true, expected: { type: 'str', pattern: '\\d+' } },
      { name: 'packages', required: false, default: ['curl'], expected: { type: 'list', choices: ['curl', 'sudo'] } },
    ],
  },
];

const alerts: Alert[] = [
  ...['production_launch', 'failure', 'unknown_launch'].map((kind) => ({ kind, run })),
  { kind: 'override', run, reason: 'site is down', passed: ['frozen'] },
  { kind: 'job_differs', run: running, fields: ['limit'] },
  { kind: 'bypass', jobs: [{ ...job, template: 'Deploy', by: 'admin' }] },
  { kind: 'paused', by: 'senior2', reason: 'incident' },
  { kind: 'resumed', by: 'senior2', environment: 'prod' },
  { kind: 'rulebook_rejected', problems: ['people.yaml:3:5: unknown key'], keptVersion: 4 },
  { kind: 'rulebook_contested', versions: [3], keptVersion: 5 },
  { kind: 'rulebook_outdated', host: 'bot-2', filesVersion: 3, keptVersion: 4 },
  { kind: 'chat_moved', from: -5, to: -1005 },
  { kind: 'polling_conflict' },
  { kind: 'webhook_in_the_way' },
  { kind: 'webhook_restored' },
  { kind: 'checkpoint', line: '17 abcdef' },
];

/** Everything but cards, outcomes and single refusals. */
export const otherNotices: Notice[] = [
  { kind: 'refusal', refusals: refusals.filter(({ code }) => code === 'frozen'), run, breakGlass: true },
  { kind: 'remark', remark: 'break_glass_usage' },
  { kind: 'unusable', why: 'too_long' },
  { kind: 'model_failed', why: 'timeout' },
  { kind: 'awaiting_approval', run, asked: ['senior2'], needed: 1, until: at },
  { kind: 'approvers_unreached', run, left: [], needed: 1 },
  { kind: 'approved', run, by: 'senior2', stillNeeded: 1 },
  { kind: 'approval_refused', run, by: 'senior2', reason: 'not today' },
  { kind: 'scheduled', run, at, remind: true },
  { kind: 'expired', run, waitingIn: 'awaiting_confirmation' },
  { kind: 'awx_outage', run, why: 'down', until: at },
  { kind: 'not_launched', run, why: 'AWX answered 400' },
  ...['withdrawn', 'settled'].map((kind) => ({ kind, run, by: 'senior2' })),
  ...['reason_wanted', 'launch_lost', 'launch_unknown', 'launch_found', 'cancel_asked', 'cancel_refused'].map(
    (kind) => ({ kind, run }),
  ),
  ...['cancel_which', 'history'].map((kind) => ({ kind, runs: [running] })),
  {
    kind: 'help',
    person: 'senior1',
    rights: ['pause', 'resume', 'approve', 'break-glass', 'audit'],
    offers,
    more: 0,
    group: true,
  },
  { kind: 'playbooks', offers, more: 3 },
  { kind: 'whoami', userId: 1234567, chatId: -1005, person: 'senior1', roles: ['senior'], rights: [], until: at },
  { kind: 'status', runs: [running], more: 2, pauses },
  { kind: 'audit', lines: [{ ...run, at, verdict: 'denied', reasons: ['frozen'], outcome: null }] },
  {
    kind: 'audit',
    about: 'senior1',
    lines: [
      { ...run, at, act: 'approve', verdict: 'denied', reasons: ['own_request'], outcome: null },
      { ...run, at, playbook: null, act: 'pause', verdict: 'none', reasons: [], outcome: null, reason: 'a bad build' },
    ],
  },
  { kind: 'audit', about: 'senior', lines: [], near: ['senior1', 'senior2'] },
  { kind: 'pause_set', environment: 'prod', stopped: 2, stillRunning: 1 },
  { kind: 'pause_lifted', lifted: true, remaining: pauses },
  { kind: 'console_link', url: 'https://bot.example/console', until: at },
  { kind: 'invite', program: 'ci', code: 'code', url: 'https://bot.example/join', until: at },
  ...alerts.map((alert) => ({ kind: 'alert', alert })),
];
