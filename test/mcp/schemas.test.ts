import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { startWorld } from '../support/world.js';
import { programIn } from './programs.js';

test("every tool's schemas compile for a client that knows only one dialect", async () => {
  const { tools } = await programIn(await startWorld());
  expect(tools).toHaveLength(5);
  expect(JSON.stringify(tools)).not.toContain('$schema');
  for (const client of [new Ajv2020({ strict: false, logger: false }), new Ajv({ strict: false, logger: false })])
    for (const { inputSchema, outputSchema } of tools)
      for (const schema of [inputSchema, outputSchema]) expect(() => client.compile(schema)).not.toThrow();
});
