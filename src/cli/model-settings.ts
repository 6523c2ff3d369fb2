import { z } from 'zod';

export const modelSettings = {
  LLM_MODEL: z.string().optional(),
  OPENAI_BASE_URL: z.url({ protocol: /^https?$/ }).optional(),
  OPENAI_API_KEY: z.string().optional(),
};

export const MODEL_SECRETS = ['OPENAI_API_KEY'] as const;
