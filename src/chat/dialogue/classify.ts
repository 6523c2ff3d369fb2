import { decodePress, type Press } from '../../domain/chat/press.js';
import type { InboxItem, TextMessage } from '../../domain/chat/update.js';

/** What a message is before anything reads it as a request. Code alone matches these: never a model. */
export type MessageClass =
  | { readonly kind: 'yes' | 'near_yes' | 'no' }
  | { readonly kind: 'command'; readonly name: string; readonly argument: string }
  | { readonly kind: 'words'; readonly text: string };

const YES = /^(?:да|yes)[.!]?$/iu;
const NO = /^(?:no|nope|cancel|stop|abort|нет|не\s+надо|отмена|отмени|отбой|стоп)[.!]*$/iu;
const HELP = /^(?:help|помощь|помоги|хелп|\?)[\s\p{P}]*$/iu;
const NEAR_YES_WORD =
  /^(?:y|yes+|ye[ap]|yeah|yup|ok|okay|k|sure|go|ahead|do|it|confirm|confirmed|please|lf|da|д|да+|ага|угу|ок|окей|го|давай|поехали|конечно|хорошо|верно|подтверждаю|запускай|пожалуйста|нуы|\+1?|\++|[👍👌✅🆗])$/u;

const STOP_COMMANDS = new Set(['pause', 'cancel', 'refuse']);
const STOP_BUTTONS = new Set<Press['action'] | undefined>(['decline', 'cancel', 'refuse']);

export function classify(text: string): MessageClass {
  const trimmed = text.trim();
  const [, name, argument = ''] = /^\/(\w+)(?:[.!?]*|\s+([^]*))$/.exec(trimmed) ?? [];
  if (name?.toLowerCase() === 'run' && argument !== '') return { kind: 'words', text: argument };
  if (name !== undefined) return { kind: 'command', name: name.toLowerCase(), argument };
  if (HELP.test(trimmed)) return { kind: 'command', name: 'help', argument: '' };
  if (YES.test(trimmed)) return { kind: 'yes' };
  if (NO.test(trimmed)) return { kind: 'no' };
  return isNearYes(trimmed) ? { kind: 'near_yes' } : { kind: 'words', text: trimmed };
}

/** Whether it asks to stop something. Such an update waits for nothing: no earlier message, and no flood limit on those. */
export function isStop({ body }: Pick<InboxItem, 'body'>): boolean {
  if (body.kind === 'press') return STOP_BUTTONS.has(decodePress(body.data)?.action);
  const said = classify(body.text);
  return said.kind === 'command' && STOP_COMMANDS.has(said.name) && isTypedBySender(body);
}

/** Not forwarded, edited, scheduled or sent as a chat. */
export function isTypedBySender({ unusable }: TextMessage): boolean {
  return unusable === undefined || ['not_text', 'too_long', 'control_characters'].includes(unusable);
}

function isNearYes(text: string): boolean {
  const words = text
    .toLowerCase()
    .split(/(?:[\s.,!?)"«»]|\p{Emoji_Modifier}|\p{Variation_Selector})+/u)
    .filter(Boolean);
  return words.length > 0 && words.length <= 3 && words.every((word) => NEAR_YES_WORD.test(word));
}
