import { createHash } from 'node:crypto';
import type { Evidence, Update } from './evidence.js';
import { groupBy } from './stories.js';

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Presses of one button cannot be told apart in the log, so they are counted. */
export function misloggedUpdates({ updates, acknowledged, events }: Evidence): string[] {
  const keyOf = ({ from, messageId, text }: Omit<Update, 'id' | 'at'>) => `${from} ${messageId ?? 'press'} ${text}`;
  const sent = groupBy(updates, keyOf);
  const logged = groupBy(
    events.filter(({ kind }) => kind === 'message'),
    ({ json, text }) => {
      const { telegram_id: from, message_id: messageId } = JSON.parse(json);
      return keyOf({ from, messageId, text: text ?? '' });
    },
  );
  const deleted = new Set(acknowledged);
  return [...new Set(updates.map(keyOf))].flatMap((key) => {
    const [least, most] = [sent(key).filter(({ id }) => deleted.has(id)).length, sent(key).length];
    const { length } = logged(key);
    return length >= least && length <= most ? [] : `"${key}": sent ${most}, acknowledged ${least}, logged ${length}`;
  });
}

export function chainBreaks({ events, verifyExitCode }: Evidence): string[] {
  const breaks = events.flatMap(({ seq, stamp, kind, requestId, actor, json, hash, salt, text }, index) => {
    const previous = events[index - 1]?.hash ?? '0'.repeat(64);
    const fields = [previous, seq, stamp, kind, requestId, actor].map((field) => JSON.stringify(field));
    if (seq !== index + 1 || hash !== sha256(`[${[...fields, json].join(', ')}]`))
      return `event ${seq} breaks the chain`;
    const textHash = text === null ? undefined : sha256(salt + text);
    return JSON.parse(json).text_hash === textHash ? [] : `the text of event ${seq} is not the one that was chained`;
  });
  return verifyExitCode === 0 ? breaks : [...breaks, `interlock audit verify exited with ${verifyExitCode}`];
}
