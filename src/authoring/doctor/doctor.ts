// The checks of `interlock doctor`. None of them changes anything.

import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Api } from 'grammy';
import { z } from 'zod';
import type { Awx } from '../../awx/awx.js';
import type { ModelFailure } from '../../domain/request/question.js';
import { ANSWER_JSON_SCHEMA, answerSchema } from '../../intent/model/answer.js';
import { digest } from '../../lib/digest.js';
import { SECOND } from '../../lib/time.js';
import type { Model } from '../../llm/model.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import type { Rulebook, RulebookFiles } from '../../rulebook/rulebook.js';
import type { Session } from '../../store/database.js';
import { readPauses } from '../../store/pauses.js';
import { newestVersion } from '../../store/rulebooks.js';
import { findRunsIn } from '../../store/runs.js';
import { checkAgainstAwx } from '../check/awx.js';
import { requireValidRulebook, type ValidRulebook } from '../check/check.js';
import { findWarnings } from '../check/warnings.js';

/** Unless all is well, `text` gives the cause and then the remedy. */
export interface Diagnosis {
  readonly level: 'ok' | 'warning' | 'failed';
  readonly text: string;
}

export const pass = (text: string): Diagnosis => ({ level: 'ok', text });
export const warn = (text: string): Diagnosis => ({ level: 'warning', text });
export const fail = (text: string): Diagnosis => ({ level: 'failed', text });

export const DEADLINE_MS = 10 * SECOND;

const MODEL_REMEDIES: Readonly<Record<ModelFailure, string>> = {
  unavailable: "Check the model's address, name and key, and LLM_CA_FILE or LLM_PROXY if your site needs them.",
  timeout: 'Check the address and LLM_PROXY, or choose a faster model.',
  refused: 'Choose another model.',
  filtered: "Check the provider's content filter.",
  nonsense: 'Try another LLM_OUTPUT_MODE, or raise LLM_MAX_TOKENS.',
  limited: 'Try again in a minute.',
};

const OLDEST_POSTGRES = 15;

const SERVER = `select current_setting('server_version_num')::int / 10000 as major,
  current_setting('transaction_read_only')::boolean as read_only,
  has_database_privilege(current_database(), 'create') and has_schema_privilege(current_schema(), 'create') as may_create,
  exists (select from pg_available_extensions where name = 'pg_trgm') as has_trigrams,
  current_setting('server_encoding') as encoding,
  to_regclass('audit_events') is not null as migrated`;

const serverFacts = z.object({
  major: z.number(),
  read_only: z.boolean(),
  may_create: z.boolean().nullable(),
  has_trigrams: z.boolean(),
  encoding: z.string(),
  migrated: z.boolean(),
});

/** Gives up waiting, though the work itself goes on. */
export function withDeadline<Result>(work: Promise<Result>, ms = DEADLINE_MS): Promise<Result> {
  const late = setTimeout(ms, new Error(`no answer within ${ms / SECOND} seconds`), { ref: false });
  return Promise.race([work, late.then((error) => Promise.reject(error))]);
}

export async function examineRulebook(dir: string, now: number): Promise<ValidRulebook & { diagnoses: Diagnosis[] }> {
  const { files, rulebook } = await requireValidRulebook(readRulebookFiles(dir), now);
  const summary = `It passes check: ${rulebook.playbooks.size} playbooks, ${rulebook.people.size} people.`;
  return { files, rulebook, diagnoses: [pass(summary), ...findWarnings(rulebook, now).map(warn)] };
}

export async function examineAwx(awx: Awx, rulebook: Rulebook | undefined): Promise<Diagnosis[]> {
  const signedIn = pass(`Signed in as ${(await withDeadline(awx.me())).username}.`);
  if (!rulebook) return [signedIn, warn('The templates were not checked. Mend the rulebook first.')];
  // Each call has its own deadline, and a large catalog needs thousands of them.
  const diagnoses = (await checkAgainstAwx(rulebook, awx)).map(({ severity, subject, message }) =>
    (severity === 'error' ? fail : warn)(`${subject}: ${message}`),
  );
  return [signedIn, ...(diagnoses.length > 0 ? diagnoses : [pass('It agrees with the rulebook.')])];
}

/** One call, with nothing of the site's in it. `cause` gives what the model's client has logged. */
export async function examineModel(model: Model | undefined, cause: () => string): Promise<Diagnosis[]> {
  if (!model) return [pass("None is set, so the bot reads only the catalog's own phrases.")];
  const example = {
    action: 'none',
    playbook_alias: '',
    target_scope: { environment: '', targets: [] },
    extra_vars: [],
  };
  const reply = await model({
    version: 'doctor',
    system: `Record in JSON which playbook a message asks to run. For a greeting: ${JSON.stringify(example)}`,
    user: 'Good morning!',
    schema: ANSWER_JSON_SCHEMA,
  });
  if ('failure' in reply) return [fail(`No usable answer (${cause()}). ${MODEL_REMEDIES[reply.failure]}`)];
  return answerSchema.safeParse(reply.answer).success
    ? [pass(`${reply.call.model} answered in ${reply.call.duration_ms} ms.`)]
    : [fail(`The answer does not follow the schema. ${MODEL_REMEDIES.nonsense}`)];
}

export async function examinePostgres(db: Session, files: RulebookFiles | undefined): Promise<Diagnosis[]> {
  const server = serverFacts.parse((await db.query(SERVER))[0]);
  if (server.major < OLDEST_POSTGRES) return [fail(`Interlock needs PostgreSQL ${OLDEST_POSTGRES} or later.`)];
  if (server.read_only) return [fail('This connection is read-only. Point DATABASE_URL at the primary.')];
  if (!server.may_create) return [fail("This user cannot apply migrations. Make it the database's owner.")];
  if (!server.has_trigrams) return [fail("The extension pg_trgm is missing. Install PostgreSQL's contrib package.")];
  if (server.encoding !== 'UTF8')
    return [fail(`The database's encoding is ${server.encoding}. Create one with: createdb -T template0 -E UTF8`)];
  const answers = `PostgreSQL ${server.major} answers.`;
  if (!server.migrated) return [pass(`${answers} The bot will create its tables.`)];

  const diagnoses = [pass(answers)];
  const version = await newestVersion(db);
  if (files && version > 0 && version !== (await newestVersion(db, digest(files))))
    diagnoses.push(
      warn(`Version ${version} of the rulebook is in force, not these files. To adopt them, run interlock reload.`),
    );
  for (const { environment = 'all environments', by } of await readPauses(db))
    diagnoses.push(warn(`${by} has paused ${environment}. To allow launches, run interlock resume.`));
  const unknown = await findRunsIn(db, ['unknown']);
  if (unknown.length > 0) diagnoses.push(warn(`Runs to settle: ${unknown.length}. See interlock runs list.`));
  return diagnoses;
}

export function examineDataFolder(dataDir: string): Diagnosis {
  let nearest = dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(`${nearest}/.`, constants.W_OK);
    return pass(`The data folder is ${dataDir}.`);
  } catch {
    return fail(`The data folder ${dataDir} cannot be written. Give it to this user, or set INTERLOCK_DATA_DIR.`);
  }
}

/** It never polls: that would cut off a running bot, and could acknowledge its updates. */
export async function examineTelegram(
  api: Pick<Api, 'getMe' | 'getWebhookInfo'>,
  webhookUrl: string | undefined,
): Promise<Diagnosis[]> {
  const [me, webhook] = await Promise.all([api.getMe(), api.getWebhookInfo()]);
  return [
    pass(`Signed in as @${me.username}.`),
    me.can_read_all_group_messages
      ? warn('Privacy mode is off, so all group talk is sent to the bot. Turn it on with /setprivacy in BotFather.')
      : pass('Privacy mode is on: in a group, use /run or reply to the bot.'),
    examineWebhook(webhook, webhookUrl),
  ];
}

function examineWebhook(info: Awaited<ReturnType<Api['getWebhookInfo']>>, wanted: string | undefined): Diagnosis {
  const { url, pending_update_count: waiting, last_error_message: error } = info;
  if (!url) {
    return wanted === undefined
      ? pass(`No webhook is set, as polling needs. Updates waiting: ${waiting}.`)
      : warn('The webhook is not registered yet. Start the bot, which registers it.');
  }
  // Only the host is shown: other programs keep a secret in the path.
  if (url !== wanted) {
    return fail(
      `Updates go to another webhook, at ${new URL(url).host}, ` +
        (wanted === undefined
          ? 'so polling gets none. If nothing uses it, run interlock webhook delete. '
          : 'and starting the bot takes them away from it. ') +
        'If something still uses it, give Interlock a bot of its own. If it is ours, check TELEGRAM_WEBHOOK_URL.',
    );
  }
  // Telegram keeps its last error after the cause has gone.
  return error !== undefined && waiting > 0
    ? fail(`Telegram cannot deliver ${waiting} updates (${error}). Check the route and certificate of the webhook.`)
    : pass(`The webhook is registered. Updates waiting: ${waiting}.`);
}
