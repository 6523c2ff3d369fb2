import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { parseJson } from '../lib/json.js';
import { SECOND } from '../lib/time.js';
import { identifyCaller } from '../programs/caller.js';
import { redeemInvite } from '../programs/invites.js';
import { CallRate, PROGRAM_LIMITS } from '../programs/limits.js';
import type { RunsContext } from '../runs/context.js';
import { serverFor } from './tools.js';

const { bodyBytes, callsPerMinute } = PROGRAM_LIMITS;
const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
const inviteBody = z.strictObject({ code: z.string().trim() });

const FAILURES = {
  bad_request: [400, 'Send one JSON-RPC message as a JSON object. Batches and the key __proto__ are not taken.'],
  bad_invite_request: [400, 'Send the invite as JSON: {"code": "ili_..."}.'],
  invalid_token: [
    401,
    "Send a live token as Authorization: Bearer ilk_... This one is missing, unknown, expired or revoked, or its person's access has ended.",
  ],
  invalid_invite: [401, 'This invite is unknown, used or expired. Send /invite NAME to the bot for a new one.'],
  foreign_origin: [403, 'Web pages may not call this address.'],
  not_found: [404, 'MCP is at POST /mcp, and invites are exchanged at POST /mcp/invite.'],
  method_not_allowed: [405, 'This server is stateless and takes only POST.'],
  name_taken: [409, "Another person's program has this name. Send /invite to the bot with another name."],
  too_large: [413, `A request may be at most ${bodyBytes / 1024} KiB.`],
  too_many_calls: [429, `A program may make ${callsPerMinute} calls a minute. Wait as Retry-After says.`],
  unavailable: [503, 'Interlock could not complete the call. Try again.'],
} as const;

/** Serves `/mcp` and `/mcp/invite`. */
export function mcpApp(context: RunsContext): { fetch(request: Request): Response | Promise<Response> } {
  const rate = new CallRate();
  const limited = bodyLimit({ maxSize: bodyBytes, onError: () => errorResponse('too_large') });

  return new Hono({ strict: false })
    .use(async ({ req }, next) => {
      // Programs send no Origin. A page that does could be reaching a private address through its visitor.
      const origin = req.header('origin');
      return origin === undefined || LOCAL_ORIGIN.test(origin) ? next() : errorResponse('foreign_origin');
    })
    .post('/mcp/invite', limited, async ({ req }) => exchangeInvite(context, await req.text()))
    .all('/mcp', limited, async ({ req }) => {
      const [, secret] = /^bearer +(ilk_\w+)$/i.exec(req.header('authorization') ?? '') ?? [];
      const caller = secret === undefined ? undefined : await identifyCaller(context, secret);
      if (!caller) return errorResponse('invalid_token', { 'www-authenticate': 'Bearer realm="interlock"' });
      const waitMs = rate.waitFor(caller.token.program, context.now());
      if (waitMs > 0) return errorResponse('too_many_calls', { 'retry-after': String(Math.ceil(waitMs / SECOND)) });
      if (req.method !== 'POST') return errorResponse('method_not_allowed', { allow: 'POST' });

      const parsedBody = parseRequestBody(await req.text());
      // A batch would pass the rate limit as one call.
      if (parsedBody === undefined || Array.isArray(parsedBody)) return errorResponse('bad_request');
      const server = serverFor(context, caller);
      const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
      await server.connect(transport);
      return transport.handleRequest(req.raw, { parsedBody }).finally(() => server.close());
    })
    .notFound(() => errorResponse('not_found'))
    .onError((error) => {
      context.log.error({ err: error }, 'an MCP request failed');
      return errorResponse('unavailable');
    });
}

async function exchangeInvite(context: RunsContext, body: string): Promise<Response> {
  const { data } = inviteBody.safeParse(parseRequestBody(body));
  if (!data) return errorResponse('bad_invite_request');
  const redemption = await redeemInvite(context.store, data.code, context.now());
  if (redemption.kind !== 'token') return errorResponse(redemption.kind);
  const { expiresAt, ...grant } = redemption.grant;
  return Response.json(
    { token: redemption.token, expires_at: new Date(expiresAt).toISOString(), ...grant },
    { headers: { 'cache-control': 'no-store' } },
  );
}

function parseRequestBody(text: string): unknown {
  return parseJson(text, (name, value) => {
    // zod drops this key without a word, and nothing that was asked for may be dropped.
    if (name === '__proto__') throw new SyntaxError(name);
    return value;
  });
}

function errorResponse(error: keyof typeof FAILURES, headers: Record<string, string> = {}): Response {
  const [status, description] = FAILURES[error];
  return Response.json({ error, error_description: description }, { status, headers });
}
