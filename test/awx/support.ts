import { onTestFinished } from 'vitest';
import { connectAwx } from '../../src/awx/client.js';
import { exampleRulebook } from '../support/rulebook.js';
import { startSandbox } from '../support/sandbox.js';

export const TOKEN = 'token-that-must-not-leak';

/** The real client on the simulated AWX, closed when the test ends. */
export async function connected({ edits = {}, client = {}, ...options } = {}) {
  const rulebook = options.rulebook ?? exampleRulebook(edits);
  const sandbox = await startSandbox({ rulebook, port: 0, ...options });
  onTestFinished(() => sandbox.close());
  const awx = connectAwx({ url: sandbox.url, token: TOKEN, apiPrefix: '/api/v2/', ...client });

  async function launch(template, body = {}) {
    return awx.launch(sandbox.template(template).id, { inventory: 2, job_type: 'run', limit: 'stg-web-01', ...body });
  }
  return { rulebook, sandbox, awx, launch };
}
