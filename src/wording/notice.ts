import { isDeepStrictEqual } from 'node:util';
import type { ChatAddress, Message } from '../domain/chat/channel.js';
import type { Notice } from '../domain/chat/notice.js';
import { auditText } from './answers/audit.js';
import {
  consoleLinkText,
  inviteText,
  pauseLiftedText,
  pauseSetText,
  statusText,
  whoamiText,
  wordCancelWhich,
  wordHistory,
} from './answers/commands.js';
import { helpText, playbooksText } from './answers/help.js';
import { wordQuestion } from './answers/question.js';
import { MODEL_FAILURES, NOT_A_REQUEST, REMARKS, UNUSABLE, WITHOUT_THE_MODEL } from './answers/remarks.js';
import { wordApprovalCard, wordCard, wordCardUpdate } from './cards/card.js';
import { alertText } from './outcomes/alert.js';
import { wordOutcome } from './outcomes/outcome.js';
import { progressText } from './outcomes/progress.js';
import { refusalButtons, refusalsText } from './refusals/refusal.js';
import { aboutRun } from './terms.js';
import { messagesOf } from './text/messages.js';
import { command, sentences } from './text/spans.js';
import { Voice, type Locale } from './text/voice.js';

/** Only the commands that merely read stand in plain text. */
const TAPPABLE = /(?<![\w/])\/(?:status|history|playbooks|help|whoami|audit)\b/g;

type Audience = Locale & Pick<ChatAddress, 'group' | 'botName'>;

/** The messages of a notice, in order. The last is the notice proper, with its buttons: a card, say. */
export function wordNotice(notice: Notice, audience: Audience): Message[] {
  const { botName } = audience;
  const messages = wordByKind(notice, audience);
  return botName === undefined ? messages : messages.flatMap((message) => addressCommands(message, botName));
}

/** In a group, Telegram may never deliver a bare command. The longer names may need another message. */
function addressCommands(message: Message, botName: string): Message[] {
  const spans = message.spans.map((span) => {
    if (typeof span === 'string') return span.replace(TAPPABLE, `$&@${botName}`);
    return 'command' in span ? command(span.text.replace(/^\/\w+/, `$&@${botName}`)) : span;
  });
  return isDeepStrictEqual(spans, message.spans) ? [message] : messagesOf(spans, message.buttons);
}

function wordByKind(notice: Notice, audience: Audience): Message[] {
  const v = new Voice(audience);
  switch (notice.kind) {
    case 'card':
      return wordCard(notice, audience.group, v);
    case 'approval_card':
      return wordApprovalCard(notice.run, v);
    case 'card_update':
      return wordCardUpdate(notice.run, v);
    case 'outcome':
      return wordOutcome(notice, v);
    case 'question':
      return [wordQuestion(notice.id, notice.question, audience)];
    case 'history':
      return wordHistory(notice.runs, v);
    case 'cancel_which':
      return wordCancelWhich(notice.runs, v);
    case 'refusal':
      return messagesOf(refusalsText(notice, v), refusalButtons(notice, v));
    case 'remark':
      return messagesOf(v.say(...REMARKS[notice.remark]));
    case 'unusable':
      return messagesOf(v.say(...UNUSABLE[notice.why]));
    case 'not_a_request':
      return messagesOf(v.say(...NOT_A_REQUEST[notice.why]));
    case 'model_failed':
      return messagesOf(sentences(v.say(...MODEL_FAILURES[notice.why]), v.say(...WITHOUT_THE_MODEL)));
    case 'help':
      return messagesOf(helpText(notice, v));
    case 'playbooks':
      return messagesOf(playbooksText(notice, v));
    case 'whoami':
      return messagesOf(whoamiText(notice, v));
    case 'status':
      return messagesOf(statusText(notice, v));
    case 'audit':
      return messagesOf(auditText(notice, v));
    case 'pause_set':
      return messagesOf(pauseSetText(notice, v));
    case 'pause_lifted':
      return messagesOf(pauseLiftedText(notice, v));
    case 'console_link':
      return messagesOf(consoleLinkText(notice, v));
    case 'invite':
      return messagesOf(inviteText(notice, v));
    case 'alert':
      return messagesOf(alertText(notice.alert, v));
    default:
      return messagesOf(aboutRun(progressText(notice, v), notice.run, v)).map((message) =>
        notice.kind === 'reason_wanted' ? { ...message, wantsReply: true } : message,
      );
  }
}
