import type { Command } from 'commander';
import { issueSignIn, mayAudit } from '../../audit/sign-in.js';
import { localUrl } from '../../http/server.js';
import { MINUTE } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import { readSettings, type Settings } from '../settings.js';
import { cliActor, withStore } from '../wiring/store.js';

export function register(program: Command): void {
  program
    .command('console')
    .description('print a one-time link that signs a person in to the web console')
    .requiredOption('--as <person>', 'a person whose role has can: [audit]')
    .action(printSignIn);
}

async function printSignIn({ as: person }: { as: string }): Promise<void> {
  const settings = readSettings();
  const baseUrl = baseUrlOf(settings);
  // It must not make a database: a link is of use only in the bot's own.
  await withStore(settings, 'reads', async (store) => {
    const now = Date.now();
    const { rulebook } = await store.rulebooks.current();
    if (!rulebook.people.has(person)) throw new UserError(`The bot's rulebook has no person named ${person}.`);
    if (!mayAudit(rulebook, person, now))
      throw new UserError(`${person} may not audit. That needs a role with can: [audit], and no past until date.`, 1);
    const { url, until } = await issueSignIn(store, { person, actor: cliActor(), baseUrl, now });
    console.log(url);
    console.error(`This link signs in ${person}, once, within ${(until - now) / MINUTE} minutes.`);
  });
}

function baseUrlOf({ HTTP_PUBLIC_URL, HTTP_HOST, HTTP_PORT }: Settings): string {
  if (HTTP_PUBLIC_URL !== undefined) return HTTP_PUBLIC_URL;
  if (HTTP_PORT === 0)
    throw new UserError("HTTP_PORT is 0, so the bot's address is not known here. Set HTTP_PUBLIC_URL or HTTP_PORT.");
  return localUrl(HTTP_HOST, HTTP_PORT);
}
