import type { Log } from '../../lib/log.js';
import { UserError } from '../../lib/user-error.js';
import type { AskOptions } from '../../llm/ask.js';
import type { Model } from '../../llm/model.js';
import { readCaFile, requireSettings, type Settings } from '../settings.js';

/** The configured model, if any. A model that is only half configured stops the start. */
export async function modelFrom(settings: Settings, log?: Log, deadlineMs?: number): Promise<Model | undefined> {
  const temperature = settings.LLM_TEMPERATURE === 'none' ? undefined : settings.LLM_TEMPERATURE;
  const common = { temperature, maxTokens: settings.LLM_MAX_TOKENS, proxy: settings.LLM_PROXY, log, deadlineMs };
  if (settings.LLM_PROVIDER === 'gigachat') return gigaChatFrom(settings, common);
  if (settings.GIGACHAT_CREDENTIALS && !settings.LLM_PROVIDER) {
    throw new UserError('GIGACHAT_CREDENTIALS is set but LLM_PROVIDER is not. Set it to gigachat, or to openai.');
  }
  // OPENAI_API_KEY alone asks for nothing: many shells export it for other programs.
  if (!settings.LLM_PROVIDER && !settings.LLM_MODEL && !settings.OPENAI_BASE_URL) return undefined;

  requireSettings(settings, 'LLM_MODEL', 'OPENAI_BASE_URL');
  const { openAiCompatible } = await import('../../llm/openai-compatible.js');
  return openAiCompatible({
    ...common,
    url: settings.OPENAI_BASE_URL,
    key: settings.OPENAI_API_KEY,
    model: settings.LLM_MODEL,
    mode: settings.LLM_OUTPUT_MODE ?? 'json_schema',
    maxTokensField: settings.LLM_MAX_TOKENS_FIELD,
    reasoningEffort: settings.LLM_REASONING_EFFORT,
    ca: readCaFile(settings, 'LLM_CA_FILE'),
  });
}

async function gigaChatFrom(given: Settings, common: Omit<AskOptions, 'url' | 'model'>): Promise<Model> {
  const settings = { ...given, GIGACHAT_MODEL: given.GIGACHAT_MODEL ?? given.LLM_MODEL };
  requireSettings(settings, 'GIGACHAT_CREDENTIALS', 'GIGACHAT_SCOPE', 'GIGACHAT_MODEL');
  const mode = settings.LLM_OUTPUT_MODE ?? 'function';
  if (mode === 'json_object') {
    throw new UserError('LLM_OUTPUT_MODE: GigaChat has no json_object mode. Use function or json_schema.');
  }
  if (!settings.GIGACHAT_VERIFY_SSL_CERTS) {
    throw new UserError(
      'GIGACHAT_VERIFY_SSL_CERTS: certificates are always checked. Unset it, and give the CA in GIGACHAT_CA_BUNDLE_FILE.',
    );
  }
  const { gigaChat } = await import('../../llm/gigachat.js');
  return gigaChat({
    ...common,
    url: settings.GIGACHAT_BASE_URL,
    authUrl: settings.GIGACHAT_AUTH_URL,
    credentials: settings.GIGACHAT_CREDENTIALS,
    scope: settings.GIGACHAT_SCOPE,
    model: settings.GIGACHAT_MODEL,
    mode,
    maxConnections: settings.GIGACHAT_MAX_CONNECTIONS,
    profanityCheck: settings.GIGACHAT_PROFANITY_CHECK,
    ca: readCaFile(settings, settings.GIGACHAT_CA_BUNDLE_FILE ? 'GIGACHAT_CA_BUNDLE_FILE' : 'LLM_CA_FILE'),
  });
}
