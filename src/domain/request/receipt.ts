import { z } from 'zod';
import { listOf, type Parsed } from '../../lib/schema.js';
import { planSpecSchema } from '../run/plan.js';
import { presetsSchema } from '../run/preset.js';
import { refusalSchema } from './refusal.js';

export const receiptSchema = z.object({
  requestId: z.string(),
  refusals: listOf(refusalSchema),
  card: z
    .object({
      plan: planSpecSchema,
      presets: presetsSchema.default([]),
      approvalsNeeded: z.number(),
      deadline: z.number(),
    })
    .optional(),
});
/** The answer to a program's request: the card that it opened, or else the refusals. */
export type Receipt = Parsed<typeof receiptSchema>;
