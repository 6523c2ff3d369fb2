/** Telegram's "no". */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    description: string,
    readonly parameters?: { retry_after?: number; migrate_to_chat_id?: number },
  ) {
    super(description);
  }
}

interface Content {
  text: string;
  entities: { type: string; offset: number; length: number; url?: string }[];
  buttons: { label: string; data: string }[][];
}

/** A message from the bot, as first sent. What it later became is in `edits`, oldest first. */
export interface SentMessage extends Content {
  chat: number;
  thread?: number;
  id: number;
  replyTo?: number;
  forceReply: boolean;
  /** With a file, `text` is its caption. */
  file?: { name: string; text: string };
  edits: Content[];
}

const badRequest = (why: string, parameters?) => new ApiError(400, `Bad Request: ${why}`, parameters);

function contentOf({
  text = '',
  entities = [],
  reply_markup: markup = undefined,
  parse_mode: mode = undefined,
}): Content {
  if (mode) throw badRequest('this server takes entities, and no parse_mode');
  if (!text.trim()) throw badRequest('message text is empty');
  if (!text.isWellFormed()) throw badRequest('text must be encoded in UTF-8');
  if (text.length > 4096) throw badRequest('message is too long');
  if (entities.length > 100) throw badRequest('ENTITIES_TOO_LONG');
  for (const { offset, length } of entities) {
    const fits = offset >= 0 && length > 0 && offset + length <= text.length;
    if (!fits || !text.slice(offset, offset + length).isWellFormed()) throw badRequest("can't parse entities");
  }
  const buttons = (markup?.inline_keyboard ?? []).map((row) =>
    row.map(({ text: label, callback_data: data }) => {
      if (!label || !data || Buffer.byteLength(data) > 64) throw badRequest('BUTTON_DATA_INVALID');
      return { label, data };
    }),
  );
  if (buttons.flat().length > 100) throw badRequest('reply markup is too long');
  return { text, entities, buttons };
}

/** Every chat's messages. Both sides draw their ids from one counter for each chat. */
export function createChats(bot: { id: number }) {
  const sent: SentMessage[] = [];
  const newChat = () => ({
    lastId: 0,
    fromBot: new Map<number, SentMessage>(),
    authors: new Map<number, object>(),
    unread: [] as SentMessage[],
    readers: [] as ((message: SentMessage) => void)[],
    deletedTopics: new Set<number>(),
    refusal: undefined as ApiError | undefined,
  });
  const chats = new Map<number, ReturnType<typeof newChat>>();
  const chatOf = (id: number) => chats.get(id) ?? chats.set(id, newChat()).get(id)!;

  const frame = (chat: number, id: number, thread?: number) => ({
    message_id: id,
    date: Math.floor(Date.now() / 1000),
    chat: { id: chat, type: chat > 0 ? 'private' : 'supergroup' },
    ...(thread !== undefined && { message_thread_id: thread, is_topic_message: true }),
  });

  const asApiMessage = ({ chat, id, thread, text }: SentMessage) => ({ ...frame(chat, id, thread), from: bot, text });

  /** A topic's id is that of the message that opened it, so later messages have higher ones. */
  function nextId(chatId: number, thread = 0) {
    const chat = chatOf(chatId);
    return (chat.lastId = Math.max(chat.lastId, thread) + 1);
  }

  function openChat(id: number) {
    const chat = chatOf(id);
    if (chat.refusal) throw chat.refusal;
    return chat;
  }

  function refuse(id: number, refusal: ApiError) {
    chatOf(id).refusal = refusal;
    return () => void (chatOf(id).refusal = undefined);
  }

  function send(payload, attached = {}) {
    const { chat_id: chatId, message_thread_id: thread, reply_parameters: reply, reply_markup: markup } = payload;
    const chat = openChat(chatId);
    if (chat.deletedTopics.has(thread)) throw badRequest('message thread not found');
    const replyTo =
      chat.authors.has(reply?.message_id) || chat.fromBot.has(reply?.message_id) ? reply.message_id : undefined;
    if (reply && !replyTo && !reply.allow_sending_without_reply) throw badRequest('message to be replied not found');
    const content = contentOf(payload);
    const id = nextId(chatId, thread);
    const message = {
      chat: chatId,
      thread,
      id,
      replyTo,
      forceReply: !!markup?.force_reply,
      ...content,
      ...attached,
      edits: [],
    };
    chat.fromBot.set(id, message);
    sent.push(message);
    const reader = chat.readers.shift();
    if (reader) reader(message);
    else chat.unread.push(message);
    return asApiMessage(message);
  }

  return {
    sent,
    asApiMessage,
    botHasSpoken: (chat: number) => chatOf(chat).fromBot.size > 0,
    unread: (chat: number): readonly SentMessage[] => chatOf(chat).unread,
    deleteTopic: (chat: number, thread: number) => void chatOf(chat).deletedTopics.add(thread),

    /** Returns the function that unblocks it. */
    block: (chat: number, refusal = new ApiError(403, 'Forbidden: bot was blocked by the user')) =>
      refuse(chat, refusal),

    migrate: (from: number, to: number) =>
      refuse(from, badRequest('group chat was upgraded to a supergroup chat', { migrate_to_chat_id: to })),

    /** The bot's oldest message there that no call has returned yet. */
    async nextMessage(chatId: number): Promise<SentMessage> {
      const chat = chatOf(chatId);
      return chat.unread.shift() ?? new Promise((resolve) => chat.readers.push(resolve));
    },

    userMessage(chatId: number, thread: number | undefined, replyTo: number | undefined, fields) {
      const chat = chatOf(chatId);
      const id = nextId(chatId, thread);
      chat.authors.set(id, fields.from);
      const repliedId = replyTo ?? thread;
      const replied = repliedId !== undefined && {
        reply_to_message: {
          ...frame(chatId, repliedId, thread),
          from: chat.fromBot.has(repliedId) ? bot : (chat.authors.get(repliedId) ?? fields.from),
          ...(replyTo === undefined && { forum_topic_created: { name: 'Topic' } }),
        },
        // An ordinary reply in a group has a thread too, which is no topic.
        ...(chatId < 0 && { message_thread_id: thread ?? replyTo }),
      };
      return { ...frame(chatId, id, thread), ...replied, ...fields };
    },

    sendMessage: (payload) => send(payload),

    sendDocument({ document, caption = '', caption_entities: entities, ...payload }) {
      const file = payload[String(document).replace('attach://', '')];
      if (!file?.text) throw badRequest('file must be non-empty');
      if (caption.length > 1024) throw badRequest('message caption is too long');
      return send({ ...payload, text: caption, entities }, { file });
    },

    editMessageText(payload) {
      const message = openChat(payload.chat_id).fromBot.get(payload.message_id);
      if (!message) throw badRequest('message to edit not found');
      const content = contentOf(payload);
      const { text, entities, buttons } = message.edits.at(-1) ?? message;
      if (JSON.stringify(content) === JSON.stringify({ text, entities, buttons })) {
        throw badRequest('message is not modified: specified new message content and reply markup are the same');
      }
      message.edits.push(content);
      return asApiMessage({ ...message, ...content });
    },
  };
}
