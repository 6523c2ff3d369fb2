import { expect, test } from 'vitest';
import { examineTelegram, withDeadline } from '../../../src/authoring/doctor/doctor.js';

test.each([
  [{}, { url: 'https://other.example/hidden' }, undefined, 'failed', /another webhook, at other.example,/],
  [{}, { url: '' }, 'https://a.example/t', 'warning', /not registered/],
  [
    {},
    { url: 'https://a.example/t', last_error_message: 'SSL', pending_update_count: 3 },
    'https://a.example/t',
    'failed',
    /SSL/,
  ],
  [{ can_read_all_group_messages: true }, { url: '' }, undefined, 'warning', /setprivacy/],
])('Telegram: %j %j', async (me, webhook, wanted, level, text) => {
  const api = { getMe: async () => me, getWebhookInfo: async () => webhook };
  const findings = (await examineTelegram(api, wanted)).filter((finding) => finding.level !== 'ok');
  expect(findings).toEqual([{ level, text: expect.stringMatching(text) }]);
});

test('a check that hangs is given up', async () => {
  await expect(withDeadline(new Promise(() => undefined), 1)).rejects.toThrow('no answer within');
});
