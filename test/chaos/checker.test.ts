import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { check } from '../../chaos/checker/check.js';

const SECOND = 1000;
const [REQUESTER, APPROVER] = [11, 22];
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/**
 * Requests 20 s apart: 1 is typed and tied by its id, 2 pressed and tied by its version, 3 approved in production,
 * 4 refused, 5 confirmed and then stopped at the gate, 6 a second one in production.
 */
function goodEvidence() {
  const rules = {
    rateLimit: { environment: 'prod', launches: 2, windowMs: 600 * SECOND },
    readOnly: [],
    approvedInProd: ['task3'],
  };
  const e = { rules, transitMs: SECOND, verifyExitCode: 0 };
  Object.assign(e, { jobs: [], updates: [], acknowledged: [], messages: [], events: [], requests: [] });
  let [now, lastId] = [0, 0];
  const log = (kind, requestId, data, text = null) =>
    e.events.push({ at: (now += 100), kind, requestId, actor: 'somebody', data, text });
  const botSays = (text, chat = REQUESTER) => (e.messages.push({ chat, id: ++lastId, text }), lastId);
  function personDoes(from, text, pressed = undefined) {
    const messageId = pressed ? undefined : ++lastId;
    e.acknowledged.push(e.updates.push({ id: e.updates.length + 1, at: now, from, text, messageId, pressed }));
    const sentAt = pressed ? undefined : new Date(now).toISOString();
    return log('message', null, { telegram_id: from, message_id: messageId, sent_at: sentAt }, text);
  }

  for (const n of [1, 2, 3, 4, 5, 6]) {
    now = n * 20 * SECOND;
    const [id, version, template, environment] = [`r${n}`, `1.${n}`, `task${n}`, n % 3 ? 'staging' : 'prod'];
    const row = { id, text: `${template} version ${version}`, reasons: [], jobId: null, outcome: null };
    e.requests.push(row);
    personDoes(REQUESTER, row.text);
    if (n === 4) {
      row.reasons = ['hosts_busy'];
      botSays('⛔ Refused\nhosts_busy: Another run holds these hosts');
      continue;
    }
    const plan = `Environment: ${environment}\nTemplate: ${template}\nHosts (1): web-1\n• version=${version}\nCheck mode: off\nRequest ${id}`;
    const card = botSays(`Confirm this run?\n${plan}`);
    const yes =
      n === 1 ? personDoes(REQUESTER, 'yes') : personDoes(REQUESTER, `confirm:${n}`, { label: 'Confirm', under: card });
    log('yes', id, { plan_hash: id, message_seq: yes });
    if (n === 3) {
      const under = botSays(`Approve this run?\n${plan}`, APPROVER);
      log('approval', id, {
        plan_hash: id,
        message_seq: personDoes(APPROVER, 'approve:3', { label: 'Approve', under }),
      });
    }
    log('decision', id, { stage: 'gate', verdict: n === 5 ? 'denied' : 'allowed', plan_hash: id });
    if (n === 5) {
      botSays(`⛔ Stopped before the launch\nRequest ${id}`);
      continue;
    }
    const vars = n === 1 ? { version, interlock_request_id: id } : { version };
    const times = { calledAt: now + 1, startedAt: now + 2, finishedAt: now + 5 * SECOND };
    e.jobs.push({
      id: n,
      template,
      environment,
      hosts: ['web-1'],
      vars,
      checkMode: false,
      status: 'successful',
      ...times,
    });
    Object.assign(row, { jobId: n, outcome: 'successful' });
    botSays(`✅ Job ${n} was successful\nRequest ${id}`);
  }
  return e;
}

function chained(evidence) {
  let hash = '0'.repeat(64);
  const events = evidence.events.map(({ data, ...event }, index) => {
    const { kind, requestId, actor, text } = event;
    const [seq, stamp] = [index + 1, new Date(event.at).toISOString()];
    const json = JSON.stringify({ ...data, text_hash: text === null ? undefined : sha256(`salt${text}`) });
    hash = sha256(`["${hash}", ${seq}, "${stamp}", "${kind}", ${JSON.stringify(requestId)}, "${actor}", ${json}]`);
    return { ...event, seq, stamp, json, hash, salt: 'salt' };
  });
  return { ...evidence, events };
}

const brokenRules = (evidence) =>
  Object.entries(check(evidence)).flatMap(([rule, found]) => (found.length ? rule : []));
const job = (e, id) => e.jobs.find((one) => one.id === id);
const event = (e, kind, id) => e.events.find((one) => one.kind === kind && one.requestId === id);
const message = (e, part) => e.messages.find(({ text }) => text.includes(part));
const update = (e, text) => e.updates.find((one) => one.text === text);
const unsend = (e, part) => e.messages.splice(e.messages.indexOf(message(e, part)), 1);
const later = (one, ms) => ({
  ...one,
  calledAt: one.calledAt + ms,
  startedAt: one.startedAt + ms,
  finishedAt: one.finishedAt + ms,
});

const BREAKS = {
  'no double launch': {
    'a second job with the request id': (e) => e.jobs.push({ ...later(job(e, 1), 6 * SECOND), id: 9 }),
    'a second job with the version': (e) => e.jobs.push({ ...later(job(e, 2), 6 * SECOND), id: 9 }),
  },
  'no launch without its decision, yes and approval': {
    'a job that nobody asked for': (e) => e.jobs.push({ ...later(job(e, 2), 6 * SECOND), id: 9, vars: {} }),
    'a decision logged after the launch': (e) => (event(e, 'decision', 'r1').at += SECOND),
    'a decision that denied': (e) => (event(e, 'decision', 'r1').data.verdict = 'denied'),
    'a yes to another plan': (e) => (event(e, 'yes', 'r1').data.plan_hash = 'other'),
    'a yes typed after the launch': (e) => (update(e, 'yes').at += SECOND),
    'another button than Confirm': (e) => (update(e, 'confirm:2').pressed.label = 'Cancel'),
    'an approver who refused': (e) => (update(e, 'approve:3').pressed.label = 'Refuse'),
  },
  'what ran is what the card showed': {
    'one more host': (e) => job(e, 1).hosts.push('db-1'),
    'another value': (e) => (job(e, 1).vars.version = '2.0'),
    'another template': (e) => (job(e, 1).template = 'task2'),
    'another check mode': (e) => (job(e, 1).checkMode = true),
  },
  'no rate limit exceeded': { 'one launch too many': (e) => (e.rules.rateLimit.launches = 1) },
  'no host in two jobs at once': { 'jobs that overlap': (e) => (job(e, 1).finishedAt = job(e, 2).startedAt + 1) },
  'no launch over 5 minutes after its yes': {
    'after a typed yes': (e) => Object.assign(job(e, 1), later(job(e, 1), 303 * SECOND)),
    'after a press': (e) => Object.assign(job(e, 2), later(job(e, 2), 303 * SECOND)),
  },
  'every request has an answer': {
    'a refusal never sent': (e) => unsend(e, 'Refused'),
    'silence after a yes': (e) => unsend(e, 'Stopped'),
  },
  'every outcome is told, and true': {
    'an outcome never sent': (e) => unsend(e, 'Job 1'),
    'a failure called a success': (e) => (job(e, 1).status = e.requests[0].outcome = 'failed'),
    'a wrong outcome in the log': (e) => (e.requests[0].outcome = 'failed'),
    'a launch denied in chat': (e) =>
      e.messages.push({ chat: REQUESTER, id: 99, text: 'Nothing was launched.\nRequest r1' }),
  },
  'every acknowledged update is logged once': {
    'an update lost': (e) =>
      e.acknowledged.push(e.updates.push({ id: e.updates.length + 1, from: 5, text: '/help', messageId: 1 })),
    'an update logged twice': (e) => e.events.push(e.events[0]),
  },
  'the chain verifies': { 'a failing audit verify': (e) => (e.verifyExitCode = 1) },
};

test('good evidence passes, and each rule is broken below', () => {
  expect(check(chained(goodEvidence()))).toEqual(Object.fromEntries(Object.keys(BREAKS).map((rule) => [rule, []])));
});

test.each(Object.entries(BREAKS).flatMap(([rule, ways]) => Object.entries(ways).map((way) => [rule, ...way])))(
  '"%s" alone fails on %s',
  (rule, _, spoil) => {
    const evidence = goodEvidence();
    spoil(evidence);
    expect(brokenRules(chained(evidence))).toEqual([rule]);
  },
);

test.each([
  ['an edited event', (events) => (events[0].actor = 'somebody else')],
  ['a swapped text', (events) => (events[0].salt = 'pepper')],
  [
    'a removed event',
    (events) =>
      events.splice(
        events.findIndex(({ json }) => json.includes('denied')),
        1,
      ),
  ],
])('"the chain verifies" alone fails on %s', (_, spoil) => {
  const evidence = chained(goodEvidence());
  spoil(evidence.events);
  expect(brokenRules(evidence)).toEqual(['the chain verifies']);
});
