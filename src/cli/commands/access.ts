// The commands that let someone in over HTTP: a person to the console, and a program to MCP.

import type { Command } from 'commander';
import { issueSignIn, mayAudit } from '../../audit/sign-in.js';
import { localUrl } from '../../http/server.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../lib/time.js';
import { UserError } from '../../lib/user-error.js';
import { PROGRAM_LIMITS } from '../../programs/limits.js';
import { checkGrant, createToken, revokeToken, tokenState } from '../../programs/tokens.js';
import { loadRulebook } from '../../rulebook/load.js';
import { listTokens } from '../../store/programs.js';
import { newestVersion } from '../../store/rulebooks.js';
import { printList } from '../output.js';
import { readSettings, type Settings } from '../settings.js';
import { cliActor, withStore } from '../wiring/store.js';

interface TokenOptions {
  readonly for: string;
  readonly expires: string;
  readonly playbook?: readonly string[];
  readonly environment?: readonly string[];
}

const UNITS: Readonly<Record<string, number>> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

export function register(program: Command): void {
  program
    .command('console')
    .description('print a one-time link that signs a person in to the web console')
    .requiredOption('--as <person>', 'a person whose role has can: [audit]')
    .action(printSignIn);

  const token = program.command('token').description('manage the tokens with which programs ask for runs over MCP');

  token
    .command('create')
    .description("print a program's new token; it is never shown again")
    .argument('<NAME>', "the program's name, which its cards show")
    .requiredOption('--for <PERSON>', 'the person who confirms its requests, and whose rights it has')
    .option('--expires <DURATION>', 'how long it lasts, such as 12h or 30d', '90d')
    .option('--playbook <NAME...>', 'allow only these playbooks')
    .option('--environment <NAME...>', 'allow only these environments')
    .action(printNewToken);

  token
    .command('list')
    .description('list the programs and their tokens')
    .option('--json', 'print one JSON object a line', false)
    .action(printTokens);

  token
    .command('revoke')
    .description("end a program's token at once, and withdraw its open cards")
    .argument('<NAME>', "the program's name")
    .action(revoke);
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

async function printNewToken(program: string, options: TokenOptions): Promise<void> {
  const settings = readSettings();
  const lifetime = parseLifetime(options.expires);
  await withStore(settings, 'writes', async (store) => {
    const version = await newestVersion(store.db);
    const rulebook = version ? (await store.rulebooks.current()).rulebook : loadRulebook(settings.INTERLOCK_DIR);
    const now = Date.now();
    const narrowing = { playbooks: splitNames(options.playbook), environments: splitNames(options.environment) };
    const grant = { program, person: options.for, ...narrowing, expiresAt: now + lifetime };
    const person = checkGrant(rulebook, grant, now);

    console.log(await createToken(store, grant, { by: cliActor(), at: now }));
    console.error(
      `${program} acts for ${person.name} until ${isoTime(grant.expiresAt)}. The token is not shown again.`,
    );
    if (person.telegram === undefined)
      console.error(`${person.name} has no Telegram id in the rulebook, so requests are refused until you add one.`);
  });
}

async function printTokens({ json }: { json: boolean }): Promise<void> {
  // As a writer, so that a database in which the bot has never started gives an empty list.
  const tokens = await withStore(readSettings(), 'writes', (store) => listTokens(store.db));
  const rows = tokens.map((token) => ({
    program: token.program,
    person: token.person,
    state: tokenState(token, Date.now()),
    expires_at: isoTime(token.expiresAt),
    playbooks: token.playbooks,
    environments: token.environments,
    created_at: isoTime(token.createdAt),
    created_by: token.createdBy,
    revoked_at: token.revokedAt === null ? null : isoTime(token.revokedAt),
  }));
  const ifEmpty = 'No program has a token. Make one: interlock token create NAME --for PERSON';
  printList(rows, { json, ifEmpty }, (row) => ({
    PROGRAM: row.program,
    PERSON: row.person,
    STATE: row.state,
    EXPIRES: row.expires_at,
    PLAYBOOKS: row.playbooks?.join(',') ?? 'any',
    ENVIRONMENTS: row.environments?.join(',') ?? 'any',
  }));
}

async function revoke(program: string): Promise<void> {
  const act = { by: cliActor(), at: Date.now() };
  const revoked = await withStore(readSettings(), 'writes', (store) => revokeToken(store, program, act));
  console.log(
    revoked ? `Revoked ${program}. Open cards withdrawn: ${revoked.withdrawn}.` : `${program} was already revoked.`,
  );
}

function parseLifetime(text: string): number {
  const [, amount, unit = ''] = /^(\d+)([smhd])$/.exec(text) ?? [];
  const ms = Number(amount) * (UNITS[unit] ?? NaN);
  if (ms > 0 && ms <= PROGRAM_LIMITS.longestTokenMs) return ms;
  throw new UserError(
    `--expires takes a whole number with s, m, h or d, such as 30d, up to ${PROGRAM_LIMITS.longestTokenMs / DAY}d.`,
  );
}

function splitNames(given: readonly string[] | undefined): string[] | null {
  return given ? [...new Set(given.flatMap((names) => names.split(',')).map((name) => name.trim()))] : null;
}

function isoTime(at: number): string {
  return new Date(at).toISOString();
}
