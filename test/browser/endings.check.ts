import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startWorld } from '../support/world.js';
import { useBrowser } from './support.js';

const { signIn } = useBrowser();
const REQUEST = 'restart nginx on staging';
const FIRST = 'stg-web-01';

/** How each is brought about, its badge, and what its page must say. */
const ENDINGS = [
  [{}, 'Successful', /Done, changed: \d+\s+stg-web-01/],
  [{ ranOn: [] }, 'Partial', /Not reached: \d+\s+stg-web-01/],
  [{ ranOn: [FIRST] }, 'Partial', /Not reached.*stg-web-02.*Done, changed: 1\s+stg-web-01/s],
  [{ ranOn: [FIRST, 'stray-01'] }, 'Partial', /Not on the card: 1\s+stray-01/],
  [{ skippedPlays: ['Drain the balancer'] }, 'Partial', /Plays with no hosts: Drain the balancer/],
  [
    { failedHosts: [FIRST], message: `no space in /${'var'.repeat(60)}` },
    'Failed',
    /Failed: 1\s+stg-web-01.*no space/s,
  ],
  [{ failedHosts: [FIRST], anyErrorsFatal: true }, 'Failed', /Failed: 1.*Unfinished: \d+\s+stg-web-02/s],
  [{ unreachableHosts: [FIRST] }, 'Failed', /Unreachable: 1\s+stg-web-01/],
  [{ traceback: 'OSError: no execution environment' }, 'Failed', /reported an error.*no execution environment/s],
  [{ status: 'canceled' }, 'Cancelled', /Results by host.*as canceled/s],
  ['rejected', 'Not launched', /No job was launched.*The project is not synced/s],
  ['deleted', 'Unknown', /AWX no longer shows the job.*Unknown: \d+/s],
  ['refused', 'Refused', /unknown_var: .*invalid_var: |invalid_var: .*unknown_var: /s],
];

async function bringAbout(world, ending) {
  const person = world.as('senior1');
  if (ending === 'refused') return person.asks('deploy to staging colour=red version=x', 'Refused');
  if (ending === 'rejected') {
    world.awx.intercept({
      method: 'POST',
      path: '/launch/',
      status: 400,
      body: '{"detail":"The project is not synced"}',
    });
    person.presses(await person.getsCard(REQUEST));
  } else if (ending === 'deleted') world.awx.deleteJob(await person.launches(REQUEST));
  else world.awx.finish(await person.launches(REQUEST), ending);
  await person.sees();
}

test('each kind of ending can be read, on a desktop and on a phone', { timeout: 120_000 }, async () => {
  const world = await startWorld();
  for (const [ending] of ENDINGS) {
    await bringAbout(world, ending);
    // Well clear of the limit on a person's messages.
    world.passes(20_000);
  }
  await world.as('engineer1').asks('/pause');
  await world.as('senior1').asks('/pause prod a bad build');
  const requests = await world.requests();
  const { page, trouble } = await signIn(world);

  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    async function open(path, name) {
      await page.goto(`${world.bot.url}/console${path}`);
      expect([path, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([path, width]);
      const { SCREENSHOTS: folder } = process.env;
      if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: true });
    }
    for (const [index, [, badge, says]] of ENDINGS.entries()) {
      const { request_id: id, job_id: job } = requests[index];
      await open(`/requests/${id}`, `ending-${index}`);
      expect(await page.locator('main > .heading .badge').innerText()).toBe(badge);
      expect(await page.locator('main').innerText()).toMatch(says);
      if (job) expect(await page.getByRole('link', { name: 'open in AWX' }).getAttribute('href')).toMatch(`/${job}`);
    }
    await open('/requests?kind=request', 'requests');
    expect(await page.locator('td.result .badge').allInnerTexts()).toEqual(ENDINGS.map(([, badge]) => badge).reverse());
    // Two reasons once left the playbook the width of one letter.
    expect((await page.locator('td.plan').first().boundingBox()).width).toBeGreaterThan(150);
    for (const path of ['', '/requests', '/access']) await open(path, `page${path.replace('/', '-')}`);
  }
  expect(trouble).toEqual([]);
});
