import { expect, test } from 'vitest';
import { takeLaunchLock } from '../../src/store/locks.js';
import { linkFor, modelReads, tells } from '../console/support.js';
import { startWorld } from '../support/world.js';
import { useBrowser } from './support.js';

const MARKUP = `</a></td><script>window.ran = 1</script><img src=x onerror="window.ran = 1"><b id="planted">`;

const { openPage, signIn } = useBrowser();

test('a link signs in once, scripts cannot read the session, and signing out ends it', async () => {
  const world = await startWorld();
  const { page, link, trouble } = await signIn(world);
  expect([page.url(), await page.evaluate('document.cookie'), trouble]).toEqual([`${world.bot.url}/console`, '', []]);

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Signed out' }).waitFor();
  expect((await page.goto(`${world.bot.url}/console/requests`)).status()).toBe(401);
  expect((await page.goto(link)).status()).toBe(401);
});

test('a double click on Sign in signs in, and leads to the address that was opened', async () => {
  const world = await startWorld();
  const { page } = await openPage(world);
  const wanted = `${world.bot.url}/console/requests?person=engineer1&since=7d`;
  await page.goto(wanted);
  await page.goto(await linkFor(world));
  // The reply must still be on its way at the second click, as it is over a real network.
  let clicked;
  const second = new Promise((resolve) => (clicked = resolve));
  const held = world.db.transaction(async (session) => (await takeLaunchLock(session), await second));
  const { x, y } = await page.getByRole('button').boundingBox();
  await page.exposeFunction('clickedAgain', clicked);
  await page.evaluate(`{
    const button = document.querySelector('button');
    button.form.addEventListener('submit', () => setTimeout(() => (button.click(), clickedAgain()), 100), { once: true });
  }`);
  await page.mouse.click(x + 5, y + 5);
  await held;
  await page.getByRole('heading', { name: 'Requests' }).waitFor();
  expect(page.url()).toBe(wanted);
});

test('the overview follows a run and a pause with no reload, and closes when the right is taken away', async () => {
  const world = await startWorld();
  const { page, trouble } = await signIn(world);
  await page.evaluate('window.loadedOnce = true');
  const live = () => page.locator('#live').innerText();

  const job = await world.as('engineer1').launches('restart nginx on staging');
  await expect.poll(live).toMatch(new RegExp(`restart-nginx.*engineer1.*job ${job}.*Running`, 's'));
  world.awx.finish(job, { status: 'failed' });
  await tells(world.as('senior1'), '/pause');
  await expect
    .poll(live)
    .toMatch(/Every environment is paused by senior1.*Nothing is running.*Ended lately.*restart-nginx.*Failed/s);
  await expect.poll(() => page.locator('.totals').innerText()).toMatch(/Requests\s+1\s+Runs\s+1\s+Failed\s+1/);
  expect([await page.evaluate('window.loadedOnce'), trouble]).toEqual([true, []]);

  await world.edit({ 'people.security1.roles': ['engineer'] });
  await page.getByRole('heading', { name: 'You may not audit' }).waitFor();
});

test('script and markup in messages and in what the model says are shown as text', async () => {
  const world = await startWorld({ withModel: true });
  world.model.answers(modelReads(MARKUP, 'staging'));
  for (let time = 0; time < 3; time++)
    await tells(world.as('engineer1'), `flush ${MARKUP} on staging`, 'unknown_playbook');
  const { page, trouble } = await signIn(world);
  async function showsAsText(selector) {
    await expect.poll(() => page.locator(selector).first().textContent()).toContain(MARKUP);
    expect(await page.locator('#planted, main img, main script').count()).toBe(0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
  }

  await page.getByRole('link', { name: 'Findings' }).click();
  await showsAsText('.finding h3');
  await page.getByRole('link', { name: 'Requests' }).click();
  await page.getByLabel('Message contains').fill(MARKUP);
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.waitForURL(/text=/);
  expect(await page.getByLabel('Message contains').inputValue()).toBe(MARKUP);
  await showsAsText('td.message');
  await page.locator('td.message a').first().click();
  await showsAsText('blockquote');
  expect(trouble).toEqual([]);
});

test.each([
  ['light', 1280, 'rgb(245, 246, 248)'],
  ['dark', 320, 'rgb(14, 17, 22)'],
])('every page fits in %s at %i pixels', async (colorScheme, width, background) => {
  const world = await startWorld();
  await world.as('engineer1').runs('deploy 1.10 to staging', { status: 'failed' });
  await tells(world.as('engineer1'), `restart ${'nginx'.repeat(100)}`);
  const { page, trouble } = await signIn(world, { colorScheme, viewport: { width, height: 700 } });
  const timelines = (await world.requests()).map(({ request_id: id }) => `/requests/${id}`);

  for (const path of ['', '/requests', ...timelines, '/findings', '/access']) {
    await page.goto(`${world.bot.url}/console${path}`);
    await page.evaluate(`document.querySelectorAll('details').forEach((details) => (details.open = true))`);
    const look = await page.evaluate(
      '[document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor]',
    );
    expect([path, ...look]).toEqual([path, width, background]);
  }
  // A day's bar leads to that day's requests.
  await page.goto(`${world.bot.url}/console`);
  await page.locator('.chart a:has(.failed)').click();
  await page.getByText('deploy 1.10 to staging').waitFor();
  expect(trouble).toEqual([]);
});
