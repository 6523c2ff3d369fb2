import { expect, test } from 'vitest';
import { ApiError } from '../support/fake-telegram.js';
import { startGuardedWorld } from '../support/guards.js';
import { OPS_CHAT } from '../support/rulebook.js';

const REQUEST = 'restart nginx on staging';

async function startWithHosts(count, nameOf = (number) => `web-${number}.eu-central.example.com`) {
  const world = await startGuardedWorld();
  const hosts = Array.from({ length: count }, (_, index) => nameOf(String(index).padStart(5, '0')));
  world.awx.inventory('Staging').groups.set('webservers', { hosts, children: [] });
  return { ...world, hosts };
}

test('a limit is refused from the byte at which Linux would refuse it', async () => {
  // 512 names of 255 bytes, and the commas between them, make 128 KiB less one byte.
  const { as, hosts, refused } = await startWithHosts(512, (number) => number + 'я'.repeat(125));
  hosts[0] += 'x';
  await refused(as('engineer1'), REQUEST, 'too_many_hosts', '128 KiB', '511 of them fit');
  hosts[0] = hosts[0].slice(0, -1);
  await as('engineer1').asks(REQUEST, 'Hosts (512)');
  await as('engineer1').sees('Confirm this run?');
});

test('a refusal over 45,000 hosts stays small wherever it is kept', async () => {
  const { as, awx, hosts, refused, events, everythingWritten } = await startWithHosts(45_000);
  awx.inventory('Production').groups.set('webservers', { hosts, children: [] });

  await refused(as('engineer1'), REQUEST, 'too_many_hosts', 'production_host', /and 449\d\d more/);

  const [{ data }] = await events('decision');
  expect(data.host_count).toBe(45_000);
  expect(data.facts).toBeUndefined();
  expect((await everythingWritten()).length).toBeLessThan(100_000);
});

test('a long list comes as one file, and a yes counts only in reply to the card', async () => {
  const { as, awx, hosts, launched } = await startWithHosts(2500);
  const engineer = as('engineer1', { chat: OPS_CHAT });
  const list = await engineer.asks(`/run@interlock_bot ${REQUEST}`, 'Hosts (2500)');
  expect(list.file.text.trimEnd().split('\n')).toEqual(hosts);
  const card = await engineer.sees('Confirm this run?', 'in full just above');

  engineer.says('yes', { replyTo: list });
  expect((await engineer.sees()).buttons).toEqual([]);
  expect(awx.launches).toEqual([]);
  engineer.presses(card);
  await launched();
});

test('a typed yes confirms the card that follows a file', async () => {
  const { as, launched } = await startWithHosts(300);
  expect((await as('engineer1').asks(REQUEST)).file).toBeDefined();
  await as('engineer1').sees('Confirm this run?');
  as('engineer1').says('yes');
  await launched();
});

test('a chat that forbids files gets the whole list in messages', async () => {
  const { as, telegram, hosts, settled } = await startWithHosts(300);
  telegram.intercept('sendDocument', () =>
    Promise.reject(new ApiError(400, 'Bad Request: not enough rights to send documents to the chat')),
  );
  await as('engineer1').asks(REQUEST);
  await settled();
  expect(telegram.sent.flatMap(({ text }) => text.match(/web-\S+/g) ?? [])).toEqual(hosts);
  expect(telegram.sent.at(-1).text).toMatch('Confirm this run?');
});
