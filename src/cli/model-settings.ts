import { z } from 'zod';

export const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with http:// or https://',
});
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

export const MODEL_SECRETS = ['OPENAI_API_KEY', 'GIGACHAT_CREDENTIALS'] as const;
