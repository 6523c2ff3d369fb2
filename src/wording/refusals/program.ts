import type { Missing } from '../../domain/request/request.js';
import { expectationText } from '../terms.js';
import { code, joined, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import type { Explanations } from './types.js';

/** Refusals that only programs meet. */
export const PROGRAM_REFUSALS = {
  outside_token: ({ what, allowed }, v) => [
    what === 'playbook'
      ? v.say('This token is narrowed to other playbooks.', 'Этот токен ограничен другими плейбуками.')
      : v.say('This token is narrowed to other environments.', 'Этот токен ограничен другими окружениями.'),
    t`${v.say('It allows', 'Он разрешает')}: ${v.names(allowed)}.`,
  ],
  too_many_cards: ({ max }, v) => [
    v.say(
      `This program already has ${max} cards waiting for a yes.`,
      `У этой программы уже есть карточки, ждущие подтверждения: ${max}.`,
    ),
    v.say(
      'Wait for an answer or cancel one, then ask again with the same key.',
      'Дождитесь ответа или отмените одну и повторите запрос с тем же ключом.',
    ),
  ],
  incomplete_request({ missing }, v) {
    const wanted = missing.map((gap) => argumentFor(gap, v));
    return [
      v.say('The request leaves something out.', 'В запросе не всё указано.'),
      t`${v.say('Add', 'Добавьте')}: ${joined(wanted, '; ')}.`,
    ];
  },
  token_ended: (_, v) => [
    v.say('This token has been revoked or replaced.', 'Этот токен отозван или заменён.'),
    v.say('Ask for a new one.', 'Запросите новый.'),
  ],
  no_chat: (_, v) => [
    v.say(
      'The person for whom this program acts has no Telegram id, so no card can reach them.',
      'У человека, от имени которого действует программа, нет id в Telegram: карточку некуда отправить.',
    ),
    v.say('Ask the platform team to add it.', 'Попросите платформенную команду добавить его.'),
  ],
  secret_in_request: (_, v) => [
    v.say(
      'The arguments hold something that looks like a secret. It was masked.',
      'В аргументах есть что-то похожее на секрет. Оно скрыто.',
    ),
    v.say(
      'Ask again without it: secrets belong in AWX credentials.',
      'Повторите запрос без него: секретам место в учётных данных AWX.',
    ),
  ],
  key_reused: (_, v) => [
    v.say('This key was already used for a different request.', 'Этот ключ уже использован для другого запроса.'),
    v.say('Give each new request a new key.', 'Каждому новому запросу нужен новый ключ.'),
  ],
} satisfies Partial<Explanations>;

function argumentFor(missing: Missing, v: Voice): Text {
  switch (missing.what) {
    case 'playbook':
    case 'environment':
      return code(missing.what);
    case 'target':
      return t`${code('targets')} (${v.names(missing.choices)})`;
    case 'var':
      return t`${code(`extra_vars.${missing.name}`)} (${expectationText(missing.expected, v, true)})`;
    case 'ticket':
      return t`${code('ticket')} (${code(missing.pattern)})`;
  }
}
