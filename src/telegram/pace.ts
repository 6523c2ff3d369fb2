import type { ChatAddress } from '../domain/chat/channel.js';
import { MINUTE, SECOND, type Clock } from '../lib/time.js';

type SendKind = 'message' | 'edit';

interface Rate {
  /** How long until the next may go; nothing or less when it may go now. */
  waitMs(now: number): number;
  take(now: number): void;
}

/** At most `limit` in any `windowMs`. */
function slidingWindow(limit: number, windowMs: number): Rate {
  const times: number[] = [];
  return {
    waitMs: (now) => (times.at(-limit) ?? -Infinity) + windowMs - now,
    take(now) {
      times.push(now);
      if (times.length > limit) times.shift();
    },
  };
}

/** `burst` at once, and then one every `gapMs`. */
function bucket(burst: number, gapMs: number): Rate {
  let fullAt = -Infinity;
  return {
    waitMs: (now) => fullAt - (burst - 1) * gapMs - now,
    take(now) {
      fullAt = Math.max(fullAt, now) + gapMs;
    },
  };
}

interface ChatPace extends Record<SendKind, Rate> {
  heldUntil: number;
  usedAt: number;
}

/** Telegram's guide rates, and the waits that it has asked for. */
export class Pace {
  private readonly chats = new Map<number, ChatPace>();
  private readonly overall = slidingWindow(30, SECOND);
  /** Counts everything, but holds back only edits: they give way when the bot is busy. */
  private readonly quiet = slidingWindow(15, SECOND);
  private sweptAt = -Infinity;

  constructor(
    private readonly keepsRates: boolean,
    private readonly clock: Clock = () => performance.now(),
  ) {}

  /** Takes a turn and returns 0, or says how long until there may be one. */
  tryTurn(address: ChatAddress, kind: SendKind): number {
    if (!this.keepsRates) return 0;
    const now = this.clock();
    const own = this.chat(address)[kind];
    const waitMs = Math.max(own.waitMs(now), (kind === 'edit' ? this.quiet : this.overall).waitMs(now));
    if (waitMs > 0) return Math.ceil(waitMs);
    for (const rate of [own, this.overall, this.quiet]) rate.take(now);
    return 0;
  }

  hold(address: ChatAddress, ms: number): void {
    const chat = this.chat(address);
    chat.heldUntil = Math.max(chat.heldUntil, this.clock() + ms);
  }

  heldMs({ chat }: ChatAddress): number {
    return Math.max(0, Math.ceil((this.chats.get(chat)?.heldUntil ?? -Infinity) - this.clock()));
  }

  private chat({ chat: id, group }: ChatAddress): ChatPace {
    const now = this.clock();
    if (now - this.sweptAt > MINUTE) this.forgetIdleChats(now);
    const chat = this.chats.get(id) ?? {
      message: group ? slidingWindow(20, MINUTE) : bucket(10, SECOND),
      edit: group ? bucket(1, 5 * SECOND) : bucket(10, SECOND),
      heldUntil: -Infinity,
      usedAt: now,
    };
    chat.usedAt = now;
    this.chats.set(id, chat);
    return chat;
  }

  private forgetIdleChats(now: number): void {
    this.sweptAt = now;
    for (const [id, { usedAt, heldUntil }] of this.chats) {
      if (now - usedAt > MINUTE && now > heldUntil) this.chats.delete(id);
    }
  }
}
