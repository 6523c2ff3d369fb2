import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/telegram/courier.js';
import { wordNotice } from '../../src/wording/notice.js';
import { wordRefusal } from '../../src/wording/refusals/refusal.js';
import { plainText } from '../../src/wording/text/spans.js';
import { at, job, otherNotices, outcomeOf, refusals, resultsOf, runOf } from './samples.js';

const actions = (message) => message.buttons.flat().map(({ data }) => data.split(':')[0]);

const everything = runOf(
  {
    environment: 'prod',
    production: true,
    checkMode: true,
    alsoLimit: ['localhost'],
    fixedVars: { serial: 2 },
    launch: { job_tags: 'app' },
  },
  {
    program: 'ci',
    likelySkips: ['Drain the load balancer'],
    evidence: {},
    approvalsNeeded: 1,
    request: { ticket: 'OPS-7', breakGlass: 'site is down' },
    passed: refusals.filter(({ code }) => code === 'frozen'),
    later: { at: at + 3_600_000, remind: true },
  },
);

const cards = [
  { kind: 'card', run: runOf() },
  { kind: 'card', run: everything, occasion: 'changed' },
  { kind: 'approval_card', run: runOf() },
  { kind: 'card_update', run: runOf({}, { state: 'running', job, approvedBy: ['senior2'] }) },
  {
    kind: 'card_update',
    run: runOf({}, { state: 'running', job: { ...job, status: 'pending', waitsFor: 'waiting for job-40 to finish' } }),
  },
];

const both = ['app-1', 'app-2'];
const timedOut = (host, address) => ({ host, task: 'Gathering Facts', message: `ssh: ${address} timed out` });

const failures = [
  outcomeOf({
    status: 'failed',
    hosts: resultsOf({ done: ['app-1'], failed: ['app-2'] }),
    failures: [{ host: 'app-2', task: 'Start the service', message: 'exit 1' }],
    output: '\x1b[31mTASK [Start the service]\x1b[0m\r\nPLAY RECAP\n',
  }),
  outcomeOf({
    status: 'failed',
    hosts: resultsOf({
      unfinished: ['app-1'],
      failed: ['app-2'],
      unreachable: ['app-3', 'app-4'],
      not_reached: ['app-5'],
    }),
    failures: [
      { host: 'app-2', task: 'Check', message: 'exit 1' },
      timedOut('app-3', '10.0.0.3'),
      timedOut('app-4', '10.0.0.4'),
    ],
  }),
  outcomeOf({
    status: 'error',
    hosts: resultsOf({ unfinished: both }, { changed: null }),
    explanation: 'No capacity',
    incomplete: true,
  }),
  outcomeOf(
    { status: 'canceled', hosts: resultsOf({ unfinished: both }) },
    { cancel: { why: 'asked', by: 'senior2' } },
  ),
  outcomeOf(
    { status: 'canceled', started: false, hosts: resultsOf({ not_reached: both }) },
    { cancel: { why: 'never_started' } },
  ),
  outcomeOf({ status: 'deleted', hosts: resultsOf({ unknown: both }) }),
];

const outcomes = [
  outcomeOf({}),
  outcomeOf({ hosts: resultsOf({ not_reached: both }) }),
  outcomeOf({
    hosts: [
      ...resultsOf({ done: ['app-1'], not_reached: ['app-2'] }),
      ...resultsOf({ done: ['db-1'] }, { offCard: true }),
    ],
  }),
  outcomeOf({ changes: [{ host: 'app-1', task: 'Unpack', message: '' }] }, { checkMode: true }),
  outcomeOf(
    { hosts: resultsOf({ done: both }, { changed: false }), skippedTasks: ['Run the migrations'] },
    { checkMode: true },
  ),
  outcomeOf({ skippedPlays: ['Tell the chat', 'Drain the load balancer'] }),
  outcomeOf({ skippedPlays: ['Databases'], skipsExpected: true }),
  outcomeOf({ scmRevision: 'b2'.repeat(20), passedOther: { from: 'staging', commits: ['a1'.repeat(20)] } }),
  ...failures,
];

function expectToFit(messages) {
  for (const { spans } of messages) {
    const { text, entities } = render(spans);
    expect(text.length).toBeLessThanOrEqual(4096);
    expect(entities.length).toBeLessThanOrEqual(100);
    expect(text.isWellFormed() && text.trim() !== '').toBe(true);
  }
}

describe.each(['en', 'ru'])('in %s', (language) => {
  const audience = { language, timezone: 'Europe/Moscow', group: false };
  const say = (notice, group = false) => wordNotice(notice, { ...audience, group });
  const shown = (message) =>
    [plainText(message), ...message.buttons.flat().map(({ label }) => `[${label}]`)].join('\n');
  const read = (notice, group = false) => say(notice, group).map(shown).join('\n');

  test.each([
    ['cards', () => cards.map((notice) => read(notice))],
    ['outcomes', () => outcomes.map((notice) => read(notice))],
    ['refusals', () => refusals.map((refusal) => plainText({ spans: wordRefusal(refusal, audience) }))],
    ['notices', () => otherNotices.map((notice) => read(notice))],
  ])('%s read as reviewed', async (name, texts) => {
    await expect(`${texts().join('\n\n----\n')}\n`).toMatchFileSnapshot(`reviewed/${name}.${language}.txt`);
  });

  test('each button is where people expect it', () => {
    const ended = { kind: 'card_update', run: runOf({}, { state: 'failed', job }) };
    expect(
      [...cards.slice(1, 4), ended, outcomes[0], outcomes[3], failures[0]].flatMap((notice) =>
        say(notice).map(actions),
      ),
    ).toEqual([['confirm', 'decline'], ['approve', 'refuse'], ['cancel'], [], [], ['real'], ['rest']]);
  });

  test('a card says how it can be confirmed', () => {
    expect(read(cards[0], true)).toMatch(/reply to this card|ответьте на эту карточку/);
    expect(read({ ...cards[0], occasion: 'due' })).not.toMatch(/"yes"|«да»/);
  });

  test('only cards ask to confirm, and no failure speaks of success', () => {
    for (const notice of [...otherNotices, ...outcomes, cards[3]]) expect(read(notice)).not.toMatch(/confirm|подтвер/i);
    for (const notice of failures) expect(read(notice)).not.toMatch(/succe|успе[шх]|✅/i);
  });

  test('no command that acts can be tapped', () => {
    const notices = [...cards, ...outcomes, ...otherNotices, { kind: 'refusal', refusals }];
    const plain = notices.flatMap((notice) =>
      say(notice).flatMap(({ spans }) => spans.filter((span) => typeof span === 'string')),
    );
    const commands = new Set(plain.join(' ').match(/(?<!\w)\/\w+/g));
    expect([...commands].sort()).toEqual(['/audit', '/help', '/history', '/playbooks', '/status', '/whoami']);
  });

  test('a card of any size loses nothing, and its update stays one message', () => {
    const size = (max) => fc.oneof(fc.nat(5), fc.nat(max));
    const property = fc.property(size(5000), size(300), size(9000), (hostCount, varCount, noteLength) => {
      const hosts = Array.from({ length: hostCount }, (_, index) => `host-${index}.example.com`);
      const vars = Object.fromEntries(Array.from({ length: varCount }, (_, index) => [`var_${index}`, index]));
      const run = runOf({ ...everything.plan, hosts, vars, fixedVars: { note: '𝔸'.repeat(noteLength) } }, everything);
      for (const kind of ['card', 'approval_card']) {
        const messages = say({ kind, run, occasion: 'changed' });
        expectToFit(messages);
        expect(messages.map(({ buttons }) => buttons.length).join('')).toMatch(/^0*1$/);
        expect(plainText(messages.at(-1))).toContain('deploy-app');
        const text = messages.flatMap((message) => [plainText(message), message.file?.text]).join('\n');
        expect(text.match(/host-\d+\.example\.com/g) ?? []).toEqual(hosts.toSorted());
        expect(text.match(/var_\d+=\d+/g) ?? []).toHaveLength(varCount);
        expect(text.match(/𝔸/g) ?? []).toHaveLength(noteLength);
      }
      expect(say({ kind: 'card_update', run: { ...run, job } })).toHaveLength(1);
    });
    fc.assert(property, { seed: 3, numRuns: 40 });
  });

  test('the longest outcome is one message that ends as the output does', () => {
    const long = '𝔸/pause '.repeat(9000);
    const many = Array(500).fill(long.slice(0, 90));
    const messages = say(
      outcomeOf({
        status: 'failed',
        hosts: [
          ...resultsOf({ failed: many, unfinished: many, not_reached: many }),
          ...resultsOf({ unfinished: many }, { changed: false, offCard: true }),
        ],
        failures: many.map((host, index) => ({ host: `${index}${host}`, task: `${index % 5}${long}`, message: long })),
        skippedPlays: many,
        explanation: long,
        output: `${long}the end`,
      }),
    );
    expectToFit(messages);
    expect(messages).toHaveLength(1);
    expect(messages[0].spans.at(-1)).toEqual({ style: 'block', text: expect.stringMatching(/the end$/) });
  });

  test('many refusals of one kind hide no other', () => {
    const alike = Array(1000).fill({ code: 'unknown_var', name: 'x'.repeat(2000), allowed: [] });
    const messages = say({ kind: 'refusal', refusals: [...alike, { code: 'plan_changed' }] });
    expectToFit(messages);
    expect(messages.map(plainText).join()).toMatch(/plan_changed[^]*995/);
  });
});

test('a terminal gets no control characters', () => {
  const spans = ['a\x1b[2J\x07\u202eb\n', { style: 'link', text: 'job', url: 'https://awx.example' }];
  expect(plainText({ spans })).toBe('ab\njob (https://awx.example)');
});
