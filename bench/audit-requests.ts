// Invented requests, as the events that the bot would log for them.
import { sha256 } from '../src/audit/chain.js';

const SERVICES = ['nginx', 'postgres', 'redis', 'kafka', 'billing', 'search', 'gateway', 'mailer', 'reports', 'auth'];
const VERBS = [
  ['restart', 'перезапусти'],
  ['deploy', 'задеплой'],
  ['check', 'проверь'],
  ['update', 'обнови'],
  ['backup', 'забэкапь'],
];
const ENVIRONMENTS = [
  ['staging', 'стейджинге', 'stg'],
  ['prod', 'проде', 'prod'],
  ['dev', 'деве', 'dev'],
];
const REASONS = [
  'playbook_not_allowed',
  'environment_forbidden',
  'rate_limited',
  'hosts_busy',
  'frozen',
  'invalid_var',
];
const SMALL_TALK = ['спасибо!', 'thanks', 'кто перезапустил nginx вчера?', 'is staging down?', 'всё ещё не работает'];
const ASKS = {
  inventory: true,
  limit: true,
  job_type: true,
  job_tags: false,
  skip_tags: false,
  scm_branch: false,
  diff_mode: true,
  extra_vars: true,
};
const OWN = { inventory: null, limit: '', job_type: 'run', job_tags: '', skip_tags: '', scm_branch: '' };
const LARGE = { people: 3000, playbooks: 2000, hosts: 20_000 };

export function randomFrom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const templates = new Map();
function templateOf(id, name) {
  if (!templates.has(id)) {
    const template = {
      id,
      name,
      canStart: true,
      sliced: false,
      needsPasswords: false,
      asks: ASKS,
      own: OWN,
      survey: [],
    };
    templates.set(id, Object.freeze({ ...template, fingerprint: sha256(name) }));
  }
  return templates.get(id);
}

/** The nth playbook that the log speaks of. Its service is also its target. */
export function loggedPlaybook(book) {
  const [verb, order] = VERBS[book % VERBS.length];
  const service = SERVICES[Math.floor(book / VERBS.length) % SERVICES.length];
  return { playbook: `${verb}-${service}-${book}`, verb, order, service };
}

/** One request's events. `seq` is that of its first, and `number` gives it its job. */
export function eventsOfRequest(random, { number, seq, at, size = LARGE }) {
  // A few people, playbooks and hosts have most of the requests, and many have almost none.
  const skewed = (count) => Math.floor(count * random() ** 4);
  const hex = () =>
    Math.floor(random() * 2 ** 32)
      .toString(16)
      .padStart(8, '0');
  const [who, book, first] = [skewed(size.people), skewed(size.playbooks), skewed(size.hosts)];
  const [person, telegram_id, requestId] = [
    `person${who}`,
    100_000 + who,
    hex() + number.toString(16).padStart(8, '0'),
  ];
  const { playbook, verb, order, service } = loggedPlaybook(book);
  const place = Math.floor(ENVIRONMENTS.length * random() ** 1.5);
  const [environment, where, prefix] = ENVIRONMENTS[place];
  const hosts = Array.from({ length: 1 + skewed(10) }, (_, n) => `${prefix}-node-${first + n}.example.com`);
  const extra_vars = verb === 'deploy' ? { version: `${1 + skewed(9)}.${skewed(60)}.${skewed(20)}` } : {};
  const ticket = environment === 'prod' && random() < 0.5 ? `OPS-${1 + Math.floor(number / 20)}` : null;
  const details = [extra_vars.version, hosts.length === 1 && `${prefix}-node-${first}`, ticket].filter(Boolean);
  const said = random() < 0.6 ? [order, service, 'на', where] : [verb, service, 'on', environment];
  const fate = random();
  const text = fate < 0.04 ? SMALL_TALK[skewed(SMALL_TALK.length)] : [...said, ...details].join(' ');

  const events = [];
  const time = new Date(at).toISOString();
  const says = (words, more) => {
    events.push({ kind: 'message', actor: person, data: { telegram_id, chat: telegram_id, ...more }, text: words });
    return seq + events.length - 1;
  };
  const log = (kind, data, actor = person, words = undefined) =>
    events.push({ kind, requestId, actor, data, text: words });
  const vars = Object.entries(extra_vars).map(([name, value]) => ({ name, value }));
  const intent =
    fate < 0.04
      ? { action: 'none' }
      : {
          action: 'run',
          playbook_alias: playbook,
          target_scope: { environment, targets: [service], except: [] },
          extra_vars: vars,
          check_mode: false,
        };
  const opening = { requested_at: time, person, telegram_id, chat: telegram_id, text_seq: seq, verdict: 'none' };
  const message_seq = says(text, { message_id: number, sent_at: time });
  log(
    'reading',
    { ...opening, read_by: random() < 0.85 ? 'lexicon' : 'model', message_seq },
    person,
    JSON.stringify(intent),
  );

  const early = { stage: 'reading', rulebook_version: 1 };
  const names = { playbook, environment, check_mode: false };
  if (fate < 0.04) log('decision', { ...early, verdict: 'none', why: 'unrelated' });
  else if (fate < 0.042) log('decision', { ...early, verdict: 'error', why: 'timeout' });
  else if (fate < 0.12)
    log('question', { ...early, ...names, verdict: 'asked', doubt: 'incomplete', missing: ['target'], options: 2 });
  else if (fate < 0.24) {
    const reason = random() < 0.001 ? 'production_host' : REASONS[skewed(REASONS.length)];
    log('decision', { ...early, ...names, verdict: 'denied', reasons: [reason] });
  }
  if (fate < 0.24) return events;

  const [run_id, plan_hash, job_id] = [hex() + hex(), sha256(requestId), number + 1];
  const inventory = {
    id: place + 1,
    name: environment,
    usable: true,
    candidates: hosts,
    groups: { [service]: true },
    unsafe: [],
  };
  const facts = {
    now: at,
    template: templateOf(book + 10, playbook),
    inventory,
    recentLaunches: [],
    holders: [],
    pauses: [],
    scheduledRuns: 0,
  };
  const allowed = {
    ...names,
    verdict: 'allowed',
    reasons: [],
    hosts,
    plan_hash,
    passed: [],
    extra_vars,
    ticket,
    rulebook_version: 1,
    facts: Object.freeze(facts),
    run_id,
  };
  log('decision', { ...allowed, stage: 'card', confirmed_at: null, approved_by: [], outcome: 'awaiting_confirmation' });
  if (fate < 0.27) log('expired', { run_id, waiting_in: 'awaiting_confirmation', outcome: 'expired' }, 'interlock');
  else if (fate < 0.32)
    log('withdrawn', {
      run_id,
      why: 'declined',
      message_seq: says('no', { message_id: number, sent_at: time }),
      outcome: 'withdrawn',
    });
  if (fate < 0.32) return events;

  const approved = environment === 'prod' && fate > 0.8;
  const yes = {
    run_id,
    plan_hash,
    how: 'button',
    confirmed_at: time,
    message_seq: says(`y:${run_id}`, { button: true }),
  };
  log('yes', { ...yes, outcome: approved ? 'awaiting_approval' : 'queued' });
  const approver = `person${(who + 1) % size.people}`;
  if (approved) log('approval', { run_id, plan_hash, approved_by: [approver], outcome: 'queued' }, approver);
  log('decision', { ...allowed, stage: 'gate', outcome: 'launching' });
  const body = { inventory: inventory.id, job_type: 'run', limit: hosts.join(','), extra_vars };
  log('launch', { run_id, plan_hash, template_id: book + 10, body, watermark: number, outcome: 'launching' });
  log('launched', { run_id, job_id, outcome: 'running' }, 'interlock');
  const status = fate < 0.3201 ? 'canceled' : fate < 0.37 ? 'failed' : 'successful';
  const failed_hosts = status === 'failed' ? hosts.slice(0, 1) : [];
  const counts = { ok: hosts.length - failed_hosts.length, changed: 1, failed: failed_hosts.length, unreachable: 0 };
  const results = {
    counts,
    failed_hosts,
    missed_hosts: [],
    extra_hosts: [],
    incomplete: false,
    scm_revision: plan_hash.slice(0, 40),
  };
  log('outcome', { run_id, job_id, status, ...results, outcome: status }, 'interlock');
  return events;
}
