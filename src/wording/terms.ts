// Words and lines that several kinds of message share.
import type { Localized } from '../domain/chat/language.js';
import type { Notice } from '../domain/chat/notice.js';
import type { AwxTrouble } from '../domain/request/refusal.js';
import type { Expectation, VarType } from '../domain/request/request.js';
import type { RunState } from '../domain/run/run.js';
import type { Pause } from '../domain/run/stored-facts.js';
import type { RunSummary } from '../domain/run/summary.js';
import type { Json } from '../lib/schema.js';
import { code, joined, lines, link, sentences, t, type Text } from './text/spans.js';
import type { Voice } from './text/voice.js';

export type NoticeOf<Kind extends Notice['kind']> = Extract<Notice, { kind: Kind }>;

export const STATES: Record<RunState, Localized> = {
  awaiting_confirmation: { en: 'waiting for the requester', ru: 'ждёт ответа автора' },
  awaiting_approval: { en: 'waiting for approval', ru: 'ждёт одобрения' },
  scheduled: { en: 'scheduled', ru: 'запланирован' },
  queued: { en: 'queued', ru: 'в очереди' },
  launching: { en: 'launching', ru: 'запускается' },
  running: { en: 'running', ru: 'выполняется' },
  unknown: { en: 'unknown', ru: 'неизвестно' },
  successful: { en: 'successful', ru: 'выполнен успешно' },
  partial: { en: 'partial', ru: 'выполнен частично' },
  failed: { en: 'failed', ru: 'завершился с ошибкой' },
  canceled: { en: 'cancelled', ru: 'отменён' },
  not_launched: { en: 'not launched', ru: 'не запущен' },
  withdrawn: { en: 'withdrawn', ru: 'отозван' },
  expired: { en: 'expired', ru: 'срок истёк' },
  denied: { en: 'refused', ru: 'отклонён' },
};

export const AWX_TROUBLES: Record<AwxTrouble, Localized> = {
  down: { en: 'AWX is not answering.', ru: 'AWX не отвечает.' },
  token_rejected: { en: "AWX rejects the bot's token.", ru: 'AWX не принимает токен бота.' },
  forbidden: { en: "The bot's AWX user lacks a permission.", ru: 'Пользователю бота в AWX не хватает прав.' },
  bad_reply: { en: "AWX's answer cannot be read.", ru: 'Ответ AWX не удаётся разобрать.' },
};

const TYPES: Record<VarType, Localized> = {
  str: { en: 'text', ru: 'строка' },
  int: { en: 'a whole number', ru: 'целое число' },
  float: { en: 'a number', ru: 'число' },
  bool: { en: 'true or false', ru: 'true или false' },
  list: { en: 'a comma-separated list', ru: 'список через запятую' },
};

/** A program gives a list as an array. */
export function expectationText({ type, choices, pattern, min, max }: Expectation, v: Voice, inJson = false): Text {
  if (choices && type !== 'list') return t`${v.say('one of', 'одно из:')} ${v.names(choices)}`;
  return joined(
    [
      inJson && type === 'list' ? v.say('an array of strings', 'массив строк') : TYPES[type][v.language],
      choices && t`${v.say('from', 'из')} ${v.names(choices)}`,
      pattern && t`${v.say('matching', 'по шаблону')} ${code(pattern)}`,
      min !== undefined && v.say(`at least ${min}`, `не меньше ${min}`),
      max !== undefined && v.say(`at most ${max}`, `не больше ${max}`),
    ],
    ', ',
  );
}

export function assignment(name: string, value: Json): string {
  return `${name}=${typeof value === 'string' && value !== '' ? value : JSON.stringify(value)}`;
}

/** What runs where, in one line. */
export function runSummary(run: RunSummary, v: Voice): Text {
  const vars = Object.entries(run.vars).map(([name, value]) => assignment(name, value));
  return joined(
    [
      code(run.playbook),
      [run.production && '🔴 ', code(run.environment)],
      run.hostCount > 0 && v.count(run.hostCount, 'host'),
      vars.length > 0 && code(vars.join(' ')),
      run.checkMode && v.say('dry run', 'режим проверки'),
    ],
    ' · ',
  );
}

export function stateText({ state, job }: Pick<RunSummary, 'state' | 'job'>, v: Voice): string {
  const waits = state === 'running' && ['new', 'pending', 'waiting'].some((status) => status === job?.status);
  return waits ? v.say('waiting to start in AWX', 'ждёт старта в AWX') : STATES[state][v.language];
}

export function waitLine({ state, job }: Pick<RunSummary, 'state' | 'job'>): Text {
  return state === 'running' && job?.waitsFor && t`AWX: ${code(job.waitsFor)}`;
}

export function requestLine(requestId: string, v: Voice): Text {
  return t`${v.say('Request', 'Запрос')} ${code(requestId)}`;
}

export function jobLine({ id, url }: { readonly id: number; readonly url: string }, v: Voice): Text {
  return t`${v.say('Job', 'Задание')} ${id}: ${link(url)}`;
}

/** News of a run, over the lines that say which run it is. */
export function aboutRun(news: Text, run: RunSummary, v: Voice): Text {
  return lines(news, runSummary(run, v), run.job && jobLine(run.job, v), requestLine(run.requestId, v));
}

export function pauseScope(environment: string | undefined, v: Voice): Text {
  return environment === undefined
    ? v.say('in every environment', 'во всех окружениях')
    : t`${v.say('in', 'в окружении')} ${code(environment)}`;
}

export function pauseLines(pauses: readonly Pause[], v: Voice): Text {
  return v.rows(
    pauses,
    20,
    ({ environment, by, at }) =>
      t`⏸ ${v.say('Paused', 'Пауза')} ${pauseScope(environment, v)}: ${code(by)}, ${v.time(at)}`,
  );
}

export function telegramIds({ userId, chatId }: { userId?: number; chatId?: number }, v: Voice): Text {
  return sentences(
    userId !== undefined && t`${v.say('Your id', 'Ваш id')}: ${code(String(userId))}.`,
    chatId !== undefined && t`${v.say("This chat's id", 'Id этого чата')}: ${code(String(chatId))}.`,
  );
}
