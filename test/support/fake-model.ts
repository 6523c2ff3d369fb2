import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/** A chat completion around one message. */
export function completion(message, finish = 'stop') {
  return {
    id: 'chatcmpl-1',
    model: 'fake-1.0',
    choices: [{ index: 0, finish_reason: finish, message: { role: 'assistant', content: null, ...message } }],
    usage: { prompt_tokens: 100, completion_tokens: 20 },
  };
}

/** The answer, in the form that the request asked for. */
function completionFor(body, answer) {
  if (body.functions) {
    return completion({ function_call: { name: body.functions[0].name, arguments: answer } }, 'function_call');
  }
  if (!body.tools) return completion({ content: JSON.stringify(answer) });
  const call = { name: body.tools[0].function.name, arguments: JSON.stringify(answer) };
  return completion({ tool_calls: [{ id: 'call-1', type: 'function', function: call }] }, 'tool_calls');
}

const NO_REQUEST = {
  action: 'none',
  playbook_alias: '',
  target_scope: { environment: '', targets: [] },
  extra_vars: [],
};

/**
 * A chat-completions server on loopback, which also issues GigaChat tokens at `authUrl`. Until told otherwise it
 * answers that the message is no request. A call is `{ path, headers, body, system, user }`.
 */
export async function startFakeModel({ tls } = {}) {
  const calls = [];
  const signIns = [];
  let behave;
  let barrier;

  async function serve(request, response) {
    const sent = await text(request);
    const reply = ({ status = 200, headers = {}, body = '' }) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    if (request.url === '/oauth') {
      signIns.push({ headers: request.headers, body: sent });
      return reply({ body: { access_token: `access-${signIns.length}`, expires_at: Date.now() + 30 * 60_000 } });
    }
    if (request.url !== '/v1/chat/completions') return reply({ status: 404 });

    const body = JSON.parse(sent);
    const [system, user] = [body.messages[0].content, body.messages.at(-1).content];
    const call = { path: request.url, headers: request.headers, body, system, user };
    calls.push(call);
    await barrier;
    const outcome = await behave(call, response);
    if (outcome) reply(outcome);
  }

  const server = tls ? https.createServer(tls, serve) : http.createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;

  const fake = {
    url: `${origin}/v1`,
    authUrl: `${origin}/oauth`,
    /** The settings that point Interlock here. */
    env: { LLM_MODEL: 'fake', OPENAI_BASE_URL: `${origin}/v1` },
    calls,
    signIns,
    /** Replies with `{ status, headers, body }`, or with what a function of the call and the response returns. */
    replies(reply) {
      behave = typeof reply === 'function' ? reply : () => reply;
    },
    /** Answers with this JSON, or with what a function of the call returns. */
    answers(answer) {
      fake.replies(async (call) => ({
        body: completionFor(call.body, typeof answer === 'function' ? await answer(call) : answer),
      }));
    },
    goesDown: () => fake.replies({ status: 503, body: { error: { message: 'overloaded' } } }),
    /** Sends the headers and never the body. */
    stalls: () => fake.replies((_call, response) => void response.writeHead(200).write('{')),
    refuses: () => fake.replies({ body: completion({ refusal: 'I cannot help with that.' }) }),
    talksNonsense: () => fake.replies({ body: completion({ content: 'Sure! Here is what I would do:' }) }),
    /** Records calls but keeps their replies until the returned function is called. */
    holds() {
      let release;
      barrier = new Promise((resolve) => (release = resolve));
      return release;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  fake.answers(NO_REQUEST);
  return fake;
}
