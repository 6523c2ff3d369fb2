// The question that is asked when a request is unclear or incomplete.
import type { Message } from '../../domain/chat/channel.js';
import type { Localized } from '../../domain/chat/language.js';
import { encodePress } from '../../domain/chat/press.js';
import type { Doubt, Question } from '../../domain/request/question.js';
import type { Missing, RunRequest } from '../../domain/request/request.js';
import { assignment, expectationText } from '../terms.js';
import { code, cut, lines, printable, spansOf, t, type Text } from '../text/spans.js';
import { Voice, type Locale } from '../text/voice.js';

const LONGEST_DRAFT = 400;
const LONGEST_LABEL = 90;
const MOST_GAPS = 5;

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

export function wordQuestion(id: string, question: Question, locale: Locale): Message {
  const v = new Voice(locale);
  const { doubt, draft, missing } = question;
  const text = lines(
    [DOUBTS[doubt.kind][v.language], 'words' in doubt && t`: ${v.names(doubt.words)}.`],
    draft && t`${v.say('So far', 'Пока понял так')}: ${code(partsOf(draft, v).join(' · '), LONGEST_DRAFT)}`,
    ...missing.slice(0, MOST_GAPS).map((gap) => gapText(gap, v)),
    doubt.kind === 'time' &&
      v.say(
        'When? For example: "tomorrow at 09:00", "in 30 minutes" or "now".',
        'Когда? Например: «завтра в 09:00», «через 30 минут» или «сейчас».',
      ),
    howToAnswer(question, v),
  );
  return {
    spans: spansOf(text),
    buttons: labelsOf(question, v).map((label, index) => [
      { label, data: encodePress({ action: 'option', id, index }) },
    ]),
    wantsReply: true,
  };
}

function gapText(gap: Missing, v: Voice): Text {
  switch (gap.what) {
    case 'playbook':
      return v.say('Which playbook? /playbooks lists yours.', 'Какой плейбук? Доступные покажет /playbooks.');
    case 'environment':
      return t`${v.say('Which environment?', 'В каком окружении?')} ${v.names(gap.choices)}`;
    case 'target':
      return t`${v.say('On which hosts?', 'На каких хостах?')} ${v.names(gap.choices)}`;
    case 'ticket':
      return t`${v.say('Which ticket? It must match', 'Какой тикет? Шаблон:')} ${code(gap.pattern)}`;
    case 'var':
      return t`${v.say('What value for', 'Какое значение у')} ${code(gap.name)}? (${expectationText(gap.expected, v)})`;
  }
}

function howToAnswer({ doubt, missing, options }: Question, v: Voice): string {
  const takesAnswer = missing.length > 0 || doubt.kind === 'time' || doubt.kind === 'other_hosts';
  if (options.length === 0)
    return takesAnswer ? v.say('Type your answer.', 'Напишите ответ.') : v.say('Please reword it.', 'Напишите иначе.');
  return takesAnswer
    ? v.say('Tap an option, or type your answer.', 'Выберите вариант или напишите ответ.')
    : v.say('Tap an option, or reword the request.', 'Выберите вариант или напишите запрос иначе.');
}

/** A button is narrow, so it leaves out what every option shares with the draft shown above it. */
function labelsOf({ draft, options }: Question, v: Voice): string[] {
  const all = options.map(({ request }) => partsOf(request, v));
  const shared = (draft ? partsOf(draft, v) : []).filter((part) => all.every((parts) => parts.includes(part)));
  const labels = all.map((parts) => {
    const own = parts.filter((part) => !shared.includes(part));
    return cut(printable((own.length > 0 && all.length > 1 ? own : parts).join(' · ')), LONGEST_LABEL);
  });
  return new Set(labels).size === labels.length ? labels : labels.map((label, index) => `${index + 1}. ${label}`);
}

function partsOf(
  { playbook, environment, targets, except, vars, checkMode, ticket, later }: RunRequest,
  v: Voice,
): string[] {
  return [
    playbook,
    environment,
    targets.join(', '),
    except.length > 0 && `${v.say('except', 'кроме')} ${except.join(', ')}`,
    ...vars.map(({ name, value }) => assignment(name, value)),
    checkMode && v.say('dry run', 'пробный запуск'),
    ticket,
    later && v.time(later.at),
  ].flatMap((part) => (part ? [part] : []));
}
