import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { linkFor, modelReads, tells } from '../console/support.js';
import { startWorld } from '../support/world.js';
import { launchChromium } from './chromium.js';

const MARKUP = `</a></td><script>window.ran = 1</script><img src=x onerror="window.ran = 1"><b id="planted">`;

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

/** Signs in as a person does. `trouble` gathers script errors, breaches of the CSP, and requests for anything outside. */
async function signIn(world, options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  page.on('request', (request) => request.url().startsWith(world.bot.url) || trouble.push(request.url()));
  const link = await linkFor(world);
  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in as security1' }).click();
  await page.getByRole('heading', { name: 'Overview' }).waitFor();
  return { page, link, trouble };
}

test('a link signs in once, scripts cannot read the session, and signing out ends it', async () => {
  const world = await startWorld();
  const { page, link, trouble } = await signIn(world);
  expect([page.url(), await page.evaluate('document.cookie'), trouble]).toEqual([`${world.bot.url}/console`, '', []]);

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Signed out' }).waitFor();
  expect((await page.goto(`${world.bot.url}/console/requests`)).status()).toBe(401);
  expect((await page.goto(link)).status()).toBe(401);
});

test('the overview follows a run and a pause with no reload, and closes when the right is taken away', async () => {
  const world = await startWorld();
  const { page, trouble } = await signIn(world);
  await page.evaluate('window.loadedOnce = true');
  const live = () => page.locator('#live').innerText();

  const job = await world.as('engineer1').launches('restart nginx on staging');
  await expect.poll(live).toMatch(new RegExp(`restart-nginx.*engineer1.*job ${job}.*Running`, 's'));
  world.awx.finish(job);
  await tells(world.as('senior1'), '/pause');
  await expect.poll(live).toMatch(/Every environment is paused by senior1.*Nothing is running/s);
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
