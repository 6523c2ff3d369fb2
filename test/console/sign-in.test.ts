import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/lib/time.js';
import { startWorld } from '../support/world.js';
import { linkFor, post, signedIn } from './support.js';

const PATHS = ['', '/', '/requests', '/requests/0123', '/findings', '/access', '/live', '/nowhere'];

test('without a session no page shows anything, and a link is no session', async () => {
  const world = await startWorld();
  const token = new URL(await linkFor(world)).searchParams.get('token');
  for (const path of PATHS) {
    for (const cookie of ['', 'interlock_session=%00%zz', `interlock_session=${token}`]) {
      const reply = await fetch(`${world.bot.url}/console${path}`, { headers: { cookie } });
      expect([path, reply.status]).toEqual([path, 401]);
      expect(await reply.text()).toContain('interlock console --as');
    }
  }
});

test('a preview does not use a link up; it then works once, is logged, and is stored nowhere', async () => {
  const world = await startWorld();
  const link = await linkFor(world);
  for (const method of ['GET', 'HEAD', 'GET']) {
    const preview = await fetch(link, { method });
    expect([preview.status, preview.headers.get('set-cookie')]).toEqual([200, null]);
  }
  expect((await post(link, { 'sec-fetch-site': 'cross-site' })).status).toBe(403);

  const replies = await Promise.all([post(link), post(link), post(link)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([303, 401, 401]);
  const cookie = replies.find(({ status }) => status === 303).headers.get('set-cookie');
  expect(cookie).toMatch(/^interlock_session=\w{64}; Max-Age=28800; Path=\/console; HttpOnly; SameSite=Lax$/);

  const [issued] = await world.events('sign_in_link');
  expect(await world.events('sign_in')).toMatchObject([{ actor: 'security1', data: { link: issued.data.link } }]);
  await world.settled();
  const tables = await Promise.all(
    ['console_secrets', 'outbox'].map((name) => world.db.query(`select t::text from ${name} t`)),
  );
  const kept = JSON.stringify([tables, await world.events(), world.logLines]);
  for (const secret of [link, cookie]) expect(kept).not.toContain(/\w{64}/.exec(secret)[0]);
});

test('behind HTTPS the cookie is Secure', async () => {
  const world = await startWorld({ env: { HTTP_PUBLIC_URL: 'https://localhost:8443' } });
  const { origin, pathname, search } = new URL(await linkFor(world));
  expect(origin).toBe('https://localhost:8443');
  expect((await post(world.bot.url + pathname + search)).headers.get('set-cookie')).toContain('; Secure');
});

test('a link lasts 10 minutes and a session 8 hours, through a restart; signing out ends it', async () => {
  const world = await startWorld();
  const [link, early, late] = [await linkFor(world), await signedIn(world), await signedIn(world)];
  world.passes(10 * MINUTE);
  expect((await post(link)).status).toBe(401);

  await post(`${world.bot.url}/console/sign-out`, { cookie: early.cookie });
  expect((await early.get('')).status).toBe(401);

  await world.restart();
  const status = async () => (await fetch(`${world.bot.url}/console`, { headers: { cookie: late.cookie } })).status;
  world.passes(7 * HOUR);
  expect(await status()).toBe(200);
  world.passes(HOUR);
  expect(await status()).toBe(401);
});

test('losing the right closes pages, open streams and unused links', async () => {
  const world = await startWorld();
  const [auditor, link] = [await signedIn(world), await linkFor(world)];
  const stream = await auditor.live();
  await world.edit({ 'people.security1.roles': ['engineer'] });

  for (const path of PATHS) expect((await auditor.get(path)).status).toBe(403);
  expect((await post(link)).status).toBe(403);
  await stream.ended;
  expect(stream.text).toContain('event: signed-out');
});

test("a session ends on the person's until date", async () => {
  const midnight = Math.ceil(Date.now() / DAY) * DAY + DAY;
  const world = await startWorld({
    at: new Date(midnight - HOUR).toISOString(),
    edits: { 'people.security1.until': new Date(midnight).toISOString().slice(0, 10) },
  });
  const auditor = await signedIn(world);
  expect((await auditor.get('')).status).toBe(200);
  world.passes(HOUR);
  expect((await auditor.get('')).status).toBe(403);
});
