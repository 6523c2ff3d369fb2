import type { Message, Span } from '../domain/channel.js';
import type { Language, Localized } from '../domain/language.js';
import { encodePress } from '../domain/press.js';
import type { Doubt, NotARequest, Question } from '../domain/question.js';
import type { Expectation, Missing, RunRequest } from '../domain/request.js';

interface Reader {
  readonly language: Language;
  readonly timezone: string;
}

const MOST_LISTED = 12;
const LONGEST_WORD = 60;
const LONGEST_LABEL = 100;

const NOT_A_REQUEST: Record<NotARequest, Localized> = {
  unrelated: {
    en: 'I see no request to run a playbook here. /playbooks lists what you can run.',
    ru: 'Не вижу здесь просьбы запустить плейбук. Что вам доступно, покажет /playbooks.',
  },
  negated: {
    en: 'Understood: I am starting nothing. To stop a run, use /cancel.',
    ru: 'Понял, ничего не запускаю. Остановить запуск можно командой /cancel.',
  },
  about_the_past: {
    en: 'That is about the past, so I am starting nothing. /history shows your runs.',
    ru: 'Это о прошлом, поэтому ничего не запускаю. Ваши запуски покажет /history.',
  },
  inquiry: {
    en: 'That reads as a question, so I am starting nothing. See /status, /history or /playbooks, or give an order.',
    ru: 'Это похоже на вопрос, поэтому ничего не запускаю. Посмотрите /status, /history или /playbooks либо напишите, что сделать.',
  },
};

const DOUBTS: Record<Doubt['kind'], Localized> = {
  incomplete: { en: 'I need a little more.', ru: 'Нужно уточнение.' },
  unknown_words: { en: 'I could not place these words', ru: 'Не понял эти слова' },
  ambiguous: { en: 'I am not sure which playbook you mean.', ru: 'Не уверен, какой плейбук нужен.' },
  conflict: { en: 'One run takes only one of these', ru: 'В одном запуске может быть только что-то одно' },
  several_requests: {
    en: 'That looks like more than one request, and I take one at a time.',
    ru: 'Похоже, здесь несколько запросов, а я принимаю по одному.',
  },
  condition: { en: 'I cannot wait for a condition or check it', ru: 'Я не умею ждать условия или проверять его' },
  maybe_no_order: { en: 'I am not sure that you want this run.', ru: 'Не уверен, что это нужно запускать.' },
  time: { en: 'This gives me no single exact time', ru: 'Не могу определить точное время' },
  ungrounded: { en: 'I am not sure that I read this rightly.', ru: 'Не уверен, что понял правильно.' },
  other_hosts: {
    en: 'These hosts were named for another environment',
    ru: 'Эти хосты были названы для другого окружения',
  },
};

const TYPES: Record<Expectation['type'], Localized> = {
  str: { en: 'text', ru: 'текст' },
  int: { en: 'a whole number', ru: 'целое число' },
  float: { en: 'a number', ru: 'число' },
  bool: { en: 'yes or no', ru: 'да или нет' },
  list: { en: 'a list', ru: 'список' },
};

const TEXT = {
  soFar: { en: 'So far: ', ru: 'Пока понял так: ' },
  playbook: { en: 'Which playbook? /playbooks lists yours.', ru: 'Какой плейбук? Доступные покажет /playbooks.' },
  environment: { en: 'Which environment? ', ru: 'В каком окружении? ' },
  target: { en: 'On which hosts? ', ru: 'На каких хостах? ' },
  var: { en: 'What value for ', ru: 'Какое значение у ' },
  ticket: { en: 'Which ticket? It must match ', ru: 'Какой тикет? Формат: ' },
  when: {
    en: 'When? For example: "tomorrow at 09:00", "in 30 minutes" or "now".',
    ru: 'Когда? Например: «завтра в 09:00», «через 30 минут» или «сейчас».',
  },
  matching: { en: ', matching ', ru: ', формат ' },
  min: { en: 'at least', ru: 'не меньше' },
  max: { en: 'at most', ru: 'не больше' },
  except: { en: 'except', ru: 'кроме' },
  dryRun: { en: 'dry run', ru: 'пробный запуск' },
  tapOrType: { en: 'Tap an option, or type your answer.', ru: 'Выберите вариант или напишите ответ.' },
  tapOrReword: { en: 'Tap an option, or reword the request.', ru: 'Выберите вариант или напишите запрос иначе.' },
  type: { en: 'Type your answer.', ru: 'Напишите ответ.' },
  reword: { en: 'Please reword the request.', ru: 'Напишите запрос иначе.' },
} satisfies Record<string, Localized>;

export function wordNotARequest(why: NotARequest, language: Language): Span[] {
  return [NOT_A_REQUEST[why][language]];
}

export function wordQuestion(id: string, question: Question, reader: Reader): Message {
  const { language } = reader;
  const { doubt, draft, missing, options } = question;
  const answerable = missing.length > 0 || doubt.kind === 'time';
  const [withButtons, without] = answerable ? [TEXT.tapOrType, TEXT.type] : [TEXT.tapOrReword, TEXT.reword];
  const lines: Span[][] = [
    [DOUBTS[doubt.kind][language], ...('words' in doubt ? [': ', ...listed(doubt.words), '.'] : [])],
    ...(draft ? [[TEXT.soFar[language], code(joined(partsOf(draft, reader)), 300)]] : []),
    ...missing.map((gap) => wordMissing(gap, language)),
    ...(doubt.kind === 'time' ? [[TEXT.when[language]]] : []),
    [(options.length > 0 ? withButtons : without)[language]],
  ];
  return {
    spans: lines.flatMap((line, index) => (index === 0 ? line : ['\n', ...line])),
    buttons: labelsOf(question, reader).map((label, index) => [
      { label, data: encodePress({ action: 'option', id, index }) },
    ]),
    wantsReply: true,
  };
}

function wordMissing(gap: Missing, language: Language): Span[] {
  switch (gap.what) {
    case 'playbook':
      return [TEXT.playbook[language]];
    case 'environment':
    case 'target':
      return [TEXT[gap.what][language], ...listed(gap.choices)];
    case 'ticket':
      return [TEXT.ticket[language], code(gap.pattern)];
    case 'var':
      return [TEXT.var[language], code(gap.name), '? ', ...wordExpected(gap.expected, language)];
  }
}

function wordExpected({ type, choices, pattern, min, max }: Expectation, language: Language): Span[] {
  if (choices) return listed(choices);
  return [
    `(${TYPES[type][language]}`,
    ...(min === undefined ? [] : [`, ${TEXT.min[language]} ${min}`]),
    ...(max === undefined ? [] : [`, ${TEXT.max[language]} ${max}`]),
    ...(pattern === undefined ? [] : [TEXT.matching[language], code(pattern)]),
    ')',
  ];
}

/** A button is narrow, so it leaves out what every option shares with the draft shown above it. */
function labelsOf({ draft, options }: Question, reader: Reader): string[] {
  const all = options.map(({ request }) => partsOf(request, reader));
  const shown = draft ? partsOf(draft, reader) : [];
  const shared = shown.filter((part) => all.every((parts) => parts.includes(part)));
  const labels = all.map((parts) => {
    const own = parts.filter((part) => !shared.includes(part));
    return cut(joined(own.length > 0 && all.length > 1 ? own : parts), LONGEST_LABEL);
  });
  return new Set(labels).size === labels.length ? labels : labels.map((label, index) => `${index + 1}. ${label}`);
}

function partsOf(request: RunRequest, { language, timezone }: Reader): string[] {
  const { playbook, environment, targets, except, vars, checkMode, ticket, later } = request;
  return [
    playbook,
    environment,
    targets.join(', '),
    except.length > 0 && `${TEXT.except[language]} ${except.join(', ')}`,
    ...vars.map(({ name, value }) => `${name}=${value}`),
    checkMode && TEXT.dryRun[language],
    ticket,
    later &&
      new Date(later.at).toLocaleString(language === 'ru' ? 'ru' : 'en-GB', {
        timeZone: timezone,
        day: 'numeric',
        month: 'short',
        hour: '2-digit',
        minute: '2-digit',
        timeZoneName: 'shortOffset',
      }),
  ].flatMap((part) => (part ? [part] : []));
}

function listed(words: readonly string[]): Span[] {
  const spans = words.slice(0, MOST_LISTED).flatMap((word, index) => (index === 0 ? [code(word)] : [', ', code(word)]));
  return words.length > MOST_LISTED ? [...spans, ', …'] : spans;
}

function joined(parts: readonly string[]): string {
  return parts.join(' · ');
}

function code(text: string, longest = LONGEST_WORD): Span {
  return { style: 'code', text: cut(text, longest) };
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}
