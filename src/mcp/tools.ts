import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ListToolsRequestSchema, type CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { z } from 'zod';
import { LIMITS } from '../domain/limits.js';
import { PACKAGE_ROOT } from '../lib/package-root.js';
import { MINUTE } from '../lib/time.js';
import type { Caller } from '../programs/caller.js';
import { PROGRAM_LIMITS } from '../programs/limits.js';
import { cancelOwnRun, readRequestStatus, type RequestStatus } from '../programs/own-runs.js';
import { checkRequest, requestRun } from '../programs/request-run.js';
import type { RunsContext } from '../runs/context.js';
import { catalogOutput, catalogPage } from './catalog.js';
import { checkInput, listInput, requestInput, runInput } from './inputs.js';
import { decisionOutput, decisionView, receiptOutput, receiptView, runOutput, runView } from './outputs.js';

const { version } = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')));

const OPTIONS = {
  instructions:
    'Interlock runs Ansible playbooks on AWX for one person. You can ask for a run; only that person can confirm it, ' +
    'with a button in Telegram. Find a playbook with list_playbooks, call request_run, tell the person that a card ' +
    'is waiting, then poll get_run. A refusal is the policy speaking: report it, and do not look for a way round.',
  // Otherwise each server, and so each call, would build its own.
  jsonSchemaValidator: new AjvJsonSchemaValidator(),
};

const READS = { readOnlyHint: true, openWorldHint: false };
const ACTS = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false };

const TOOLS = {
  list_playbooks: {
    description:
      'Lists the playbooks that you may ask for, each with its environments, its targets and the JSON Schema of its variables.',
    inputSchema: listInput,
    outputSchema: catalogOutput,
    annotations: READS,
  },
  check_request: {
    description:
      'Says whether the policy would allow this request now, and on which hosts. It sends no card and runs nothing.',
    inputSchema: checkInput,
    outputSchema: decisionOutput,
    annotations: READS,
  },
  request_run: {
    description:
      'Asks for a run. If the policy allows it, the person for whom you act gets a card in Telegram, and nothing runs ' +
      `unless they press its button within ${LIMITS.confirmationMs / MINUTE} minutes. Returns a receipt at once: ` +
      'follow it with get_run. The same key and arguments return the first receipt, so a retry is safe. ' +
      `At most ${PROGRAM_LIMITS.openCards} of your cards may be waiting.`,
    inputSchema: requestInput,
    outputSchema: receiptOutput,
    annotations: ACTS,
  },
  get_run: {
    description:
      "Gives the state of one of your requests, its AWX job and link, and at the end the hosts' results, never the " +
      "job's output. Poll every few seconds until finished is true. In the state unknown a job may be running: do not ask again.",
    inputSchema: runInput,
    outputSchema: runOutput,
    annotations: READS,
  },
  cancel_run: {
    description:
      'Withdraws one of your requests or, if it has launched, asks AWX to cancel its job, which may leave hosts ' +
      'half changed. A finished run stays as it is. Returns what get_run does.',
    inputSchema: runInput,
    outputSchema: runOutput,
    annotations: ACTS,
  },
};

/** The SDK's own list declares draft-07, which some clients refuse. With no `$schema`, MCP means 2020-12. */
const LISTED_TOOLS = Object.entries(TOOLS).map(([name, tool]) => ({
  ...tool,
  name,
  inputSchema: { ...z.toJSONSchema(tool.inputSchema, { io: 'input' }), $schema: undefined },
  outputSchema: { ...z.toJSONSchema(tool.outputSchema), $schema: undefined },
}));

/** A server for one call. It knows no caller but this one. */
export function serverFor(context: RunsContext, caller: Caller): McpServer {
  const { timezone } = caller.current.rulebook.settings;
  // The SDK would hand an error's own message to the program, and ours can hold SQL or an address.
  const hideErrors =
    <Input>(handle: (input: Input) => Promise<CallToolResult>) =>
    (input: Input): Promise<CallToolResult> =>
      handle(input).catch((error: unknown) => {
        context.log.error({ err: error, program: caller.token.program }, 'an MCP tool failed');
        return toolError('unavailable: Interlock could not complete the call. Repeat it with the same arguments.');
      });

  const server = new McpServer({ name: 'interlock', version }, OPTIONS);
  server.registerTool('list_playbooks', TOOLS.list_playbooks, (page) => toolResult(catalogPage(caller, page)));
  server.registerTool(
    'check_request',
    TOOLS.check_request,
    hideErrors(async ({ key, ...given }) =>
      toolResult(decisionView(await checkRequest(context, caller, given), timezone)),
    ),
  );
  server.registerTool(
    'request_run',
    TOOLS.request_run,
    hideErrors(async ({ key, ...given }) => {
      const receipt = await requestRun(context, caller, given, key);
      return { ...toolResult(receiptView(receipt, timezone)), isError: !receipt.card };
    }),
  );
  server.registerTool(
    'get_run',
    TOOLS.get_run,
    hideErrors(async ({ request_id }) => runResult(await readRequestStatus(context, caller, request_id))),
  );
  server.registerTool(
    'cancel_run',
    TOOLS.cancel_run,
    hideErrors(async ({ request_id }) => runResult(await cancelOwnRun(context, caller, request_id))),
  );
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: LISTED_TOOLS }));
  return server;
}

function runResult(status: RequestStatus | undefined): CallToolResult {
  return status
    ? toolResult(runView(status))
    : toolError('no_such_run: This program made no request with that request_id.');
}

/** Some clients show a model only the text. */
function toolResult(structuredContent: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
}

function toolError(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
