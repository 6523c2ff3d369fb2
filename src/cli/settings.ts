import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse as parseEnv } from 'dotenv';
import { z } from 'zod';
import { createMask, type Mask } from '../domain/mask.js';
import { UserError } from '../lib/user-error.js';

const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with http:// or https://',
});
const root = webAddress.transform((url) => url.replace(/\/+$/, ''));
const server = webAddress.regex(/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i, 'must hold no user name, password or query');
const key = z.string().regex(/^[\x21-\x7e]+$/, 'must be the key alone, with no spaces');
const count = z.coerce.number({ error: 'must be a whole number' }).int('must be a whole number').min(1);
const onOrOff = z.stringbool({ error: 'must be true or false' });

export const modelSettings = {
  LLM_PROVIDER: z.enum(['openai', 'gigachat']).optional(),
  LLM_MODEL: z.string().optional(),
  LLM_OUTPUT_MODE: z.enum(['json_schema', 'json_object', 'function']).optional(),
  LLM_TEMPERATURE: z
    .union([z.literal('none'), z.coerce.number().min(0).max(2)], { error: 'must be a number from 0 to 2, or none' })
    .default(0),
  LLM_MAX_TOKENS: count.default(512),
  LLM_MAX_TOKENS_FIELD: z.enum(['max_tokens', 'max_completion_tokens']).default('max_tokens'),
  LLM_REASONING_EFFORT: z.enum(['none', 'minimal', 'low', 'medium', 'high']).optional(),
  LLM_CA_FILE: z.string().optional(),
  LLM_PROXY: webAddress.optional(),
  OPENAI_BASE_URL: server.optional(),
  OPENAI_API_KEY: key.optional(),
  GIGACHAT_CREDENTIALS: key.optional(),
  GIGACHAT_SCOPE: z.enum(['GIGACHAT_API_PERS', 'GIGACHAT_API_B2B', 'GIGACHAT_API_CORP']).optional(),
  GIGACHAT_MODEL: z.string().optional(),
  GIGACHAT_BASE_URL: server.default('https://api.giga.chat/v1'),
  GIGACHAT_AUTH_URL: server.default('https://ngw.devices.sberbank.ru:9443/api/v2/oauth'),
  GIGACHAT_CA_BUNDLE_FILE: z.string().optional(),
  GIGACHAT_VERIFY_SSL_CERTS: onOrOff.default(true),
  GIGACHAT_MAX_CONNECTIONS: count.default(1),
  GIGACHAT_PROFANITY_CHECK: onOrOff.optional(),
};

export const environmentVariables = z.object({
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(/^\d+:[\w-]+$/, 'must be the token from BotFather, such as 123456:ABC…')
    .optional(),
  TELEGRAM_API_ROOT: root.default('https://api.telegram.org'),
  TELEGRAM_CA_FILE: z.string().optional(),
  TELEGRAM_PROXY: webAddress.optional(),
  TELEGRAM_WEBHOOK_URL: webAddress.optional(),
  TELEGRAM_WEBHOOK_SECRET: z
    .string()
    .regex(/^[\w-]{16,256}$/, 'must be 16 to 256 letters, digits, _ or -')
    .optional(),
  TELEGRAM_PACING: z.stringbool({ error: 'must be on or off' }).default(true),
  // AWX's own tools take a bare host name to mean HTTPS.
  CONTROLLER_HOST: z
    .string()
    .transform((host) => (host.includes('://') ? host : `https://${host}`))
    .pipe(root)
    .optional(),
  CONTROLLER_OAUTH_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be the token alone, with no spaces')
    .optional(),
  CONTROLLER_API_PREFIX: z
    .string()
    .regex(/^\/([\w-]+\/)+$/, 'must start and end with /, as /api/controller/v2/ does')
    .default('/api/v2/'),
  CONTROLLER_ORGANIZATION: z.string().optional(),
  CONTROLLER_CA_FILE: z.string().optional(),
  CONTROLLER_PROXY: webAddress.optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  INTERLOCK_DIR: z.string().default('.'),
  INTERLOCK_DATA_DIR: z.string().optional(),
  HTTP_HOST: z.string().default('127.0.0.1'),
  HTTP_PORT: z.coerce.number({ error: 'must be a port number' }).int().min(0).max(65535).default(8080),
  HTTP_PUBLIC_URL: root.optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  ...modelSettings,
});

const SECRETS = [
  'TELEGRAM_BOT_TOKEN',
  'TELEGRAM_WEBHOOK_SECRET',
  'CONTROLLER_OAUTH_TOKEN',
  'DATABASE_URL',
  'OPENAI_API_KEY',
  'GIGACHAT_CREDENTIALS',
] as const;

export type Settings = z.infer<typeof environmentVariables> & { readonly INTERLOCK_DATA_DIR: string };

/** Reads the environment over `.env`. An empty value counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const dotEnv = existsSync('.env') ? parseEnv(readSettingFile('.env', '.env')) : {};
  const given: Record<string, string> = {};
  for (const [name, value] of Object.entries({ ...dotEnv, ...environment })) {
    if (value?.trim()) given[name] = value.trim();
  }
  for (const name of SECRETS) {
    const path = given[`${name}_FILE`];
    if (path === undefined) continue;
    if (name in given) throw new UserError(`${name} and ${name}_FILE are both set. Keep one.`);
    given[name] = readSettingFile(`${name}_FILE`, path).trim();
    if (given[name] === '') throw new UserError(`${name}_FILE: ${path} is empty. Put the secret in it.`);
  }

  const parsed = environmentVariables.safeParse(given);
  if (!parsed.success) {
    throw new UserError(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  }
  const dir = resolve(parsed.data.INTERLOCK_DIR);
  return {
    ...parsed.data,
    INTERLOCK_DIR: dir,
    INTERLOCK_DATA_DIR: resolve(parsed.data.INTERLOCK_DATA_DIR ?? join(dir, '.interlock')),
  };
}

/** Stops the command, naming every setting that it needs and lacks. */
export function requireSettings<Name extends keyof Settings>(
  settings: Settings,
  ...names: Name[]
): asserts settings is Settings & { [N in Name]-?: NonNullable<Settings[N]> } {
  const missing = names.filter((name) => settings[name] === undefined);
  if (missing.length === 0) return;
  throw new UserError(
    missing.map((name) => `${name} is not set. Set it in the environment or in .env: see docs/settings.md.`).join('\n'),
  );
}

export function readSettingFile(name: string, path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new UserError(`${name}: cannot read ${path} (${(error as NodeJS.ErrnoException).code ?? 'unknown error'}).`);
  }
}

/** The certificates in the file that a setting names, if it is set. */
export function readCaFile(
  settings: Settings,
  name: Extract<keyof Settings, `${string}_CA_${string}`>,
): string | undefined {
  const path = settings[name];
  if (path === undefined) return undefined;
  const ca = readSettingFile(name, path);
  if (!ca.includes('-----BEGIN CERTIFICATE-----'))
    throw new UserError(`${name}: the file holds no certificate in PEM form (-----BEGIN CERTIFICATE-----).`);
  return ca;
}

/** Our own secrets, for masking. A password inside an address is masked by its shape. */
export function secretsOf(settings: Settings): string[] {
  return SECRETS.flatMap((name) => settings[name] ?? []);
}

export function maskOf(settings: Settings): Mask {
  return createMask(secretsOf(settings));
}
