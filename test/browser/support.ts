import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { linkFor } from '../console/support.js';
import { launchChromium } from './chromium.js';

/** One browser for a file's tests. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  /** `trouble` gathers script errors, breaches of the CSP, and requests for anything outside. */
  async function openPage(world, options = {}) {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    const page = await context.newPage();
    const trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
    page.on('request', (request) => request.url().startsWith(world.bot.url) || trouble.push(request.url()));
    return { page, trouble };
  }

  /** Signs in as a person does. */
  async function signIn(world, options = {}) {
    const { page, trouble } = await openPage(world, options);
    const link = await linkFor(world);
    await page.goto(link);
    await page.getByRole('button', { name: 'Sign in as security1' }).click();
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
    return { page, link, trouble };
  }
  return { openPage, signIn };
}
