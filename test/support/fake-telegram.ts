import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text as readText } from 'node:stream/consumers';
import { parseJson } from '../../src/lib/json.js';
import { ApiError, createChats, type SentMessage } from './fake-telegram-chats.js';
import { createUpdateQueue } from './fake-telegram-updates.js';

export { ApiError, type SentMessage };

/**
 * Stands in for a method, until removed. Return `proceed()` to let it through, after a barrier or not. Throw an
 * `ApiError` for Telegram's refusal; any other error drops the connection, even after `proceed()` has had its effect.
 */
type Interceptor = (payload, proceed: () => Promise<unknown>) => unknown;

interface Saying {
  /** A negative id is a group. The user's private chat by default. */
  chat?: number;
  thread?: number;
  replyTo?: number | { id: number };
  /** Any other field of a Bot API message. */
  [field: string]: unknown;
}

/** A call with a file comes as a form, whose other fields are JSON or plain text. */
async function readPayload(request) {
  const boundary = /boundary=(.+)/.exec(request.headers['content-type'] ?? '')?.[1];
  if (!boundary) return json(request);
  const parts = (await readText(request)).split(`--${boundary}`).slice(1, -1);
  return Object.fromEntries(
    parts.map((part) => {
      const [, head, text] = /^(.*?)\r\n\r\n(.*)\r\n$/s.exec(part)!;
      const name = /filename="?([^"\r]+)/.exec(head)?.[1];
      return [/\bname="(.*?)"/.exec(head)![1], name ? { name, text } : (parseJson(text) ?? text)];
    }),
  );
}

/** A Bot API server on loopback. With `privacy`, as in Telegram, most group talk never reaches the bot. */
export async function startFakeTelegram({ privacy = true } = {}) {
  const bot = { id: 7000000001, is_bot: true, first_name: 'Interlock', username: 'interlock_bot' };
  const token = `${bot.id}:${'fake-token-'.repeat(3)}00`;
  const chats = createChats(bot);
  const queue = createUpdateQueue();
  const interceptors = new Map<string, Interceptor>();
  const answered = new Set<string>();
  let presses = 0;

  const methods = {
    getMe: () => bot,
    getUpdates: queue.getUpdates,
    setWebhook: ({ url }) => queue.setWebhook(url),
    deleteWebhook: ({ drop_pending_updates }) => queue.setWebhook('', drop_pending_updates),
    getWebhookInfo: queue.webhookInfo,
    setMyCommands: () => true,
    sendMessage: chats.sendMessage,
    sendDocument: chats.sendDocument,
    editMessageText: chats.editMessageText,
    answerCallbackQuery({ callback_query_id: id }) {
      if (answered.has(id)) throw new ApiError(400, 'Bad Request: query is too old and response timeout expired');
      answered.add(id);
      return true;
    },
  };

  const server = createServer(async (request, response) => {
    try {
      const [, given, method] = /^\/bot(.*)\/(\w+)$/.exec(request.url!) ?? [];
      const payload = await readPayload(request).catch(() => ({}));
      if (given !== token) throw new ApiError(401, 'Unauthorized');
      if (!Object.hasOwn(methods, method)) throw new ApiError(404, 'Not Found');
      const proceed = async () => methods[method](payload, response);
      const interceptor = interceptors.get(method);
      const result = await (interceptor ? interceptor(payload, proceed) : proceed());
      response.setHeader('content-type', 'application/json').end(JSON.stringify({ ok: true, result }));
    } catch (error) {
      if (!(error instanceof ApiError)) return void response.destroy();
      const { status, message: description, parameters } = error;
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ ok: false, error_code: status, description, parameters }));
    }
  });
  server.keepAliveTimeout = 60_000;
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  const userOf = (id: number) => ({ id, is_bot: false, first_name: `User ${id}` });

  function reachesBot({ chat, text = '', reply_to_message: replied }, botSpokeLast: boolean) {
    if (chat.id > 0 || !privacy || replied?.from.id === bot.id) return true;
    const [command, addressee] = /^\/\w+(?:@(\w+))?/.exec(text) ?? [];
    return command !== undefined && (addressee ? addressee === bot.username : botSpokeLast);
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    bot,
    sent: chats.sent,
    /** The ids of the updates that a higher offset has deleted. */
    acknowledged: queue.acknowledged,
    /** The ids of the presses whose spinner was stopped. */
    answered,
    nextMessage: chats.nextMessage,
    unread: chats.unread,
    block: chats.block,
    migrate: chats.migrate,
    deleteTopic: chats.deleteTopic,
    redeliver: queue.redeliver,
    /** Queues an update of any shape. */
    push: queue.push,

    /** Returns the update, even one that privacy mode withholds. */
    userSays(userId: number, text: string | undefined, { chat = userId, thread, replyTo, ...fields }: Saying = {}) {
      const botSpokeLast = chats.botHasSpoken(chat);
      const repliedId = typeof replyTo === 'object' ? replyTo.id : replyTo;
      const message = chats.userMessage(chat, thread, repliedId, { from: userOf(userId), text, ...fields });
      return reachesBot(message, botSpokeLast) ? queue.push({ message }) : { update_id: -1, message };
    },

    /** `button` counts through the rows from the top left, or is any data at all. */
    press(userId: number, message: SentMessage, button: number | string = 0) {
      const data = typeof button === 'string' ? button : message.buttons.flat()[button]?.data;
      if (data === undefined) throw new Error(`No button ${button} under: ${message.text}`);
      const query = { id: String(++presses), from: userOf(userId), chat_instance: '1', data };
      return queue.push({ callback_query: { ...query, message: chats.asApiMessage(message) } });
    },

    /** Returns the function that removes it. */
    intercept(method: keyof typeof methods, interceptor: Interceptor) {
      interceptors.set(method, interceptor);
      return () => void (interceptors.get(method) === interceptor && interceptors.delete(method));
    },

    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
