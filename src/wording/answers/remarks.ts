// Fixed replies, which hold nothing of the request.
import type { Remark } from '../../domain/chat/notice.js';
import type { Unusable } from '../../domain/chat/update.js';
import { LIMITS } from '../../domain/limits.js';
import type { ModelFailure, NotARequest } from '../../domain/request/question.js';
import { MINUTE } from '../../lib/time.js';
import { command, t, type Text } from '../text/spans.js';

type Bilingual = readonly [english: Text, russian: Text];

export const REMARKS: Record<Remark, Bilingual> = {
  secret_masked: [
    '🔒 Your message seems to hold a secret. I masked it and ran nothing. Delete the message, change the secret, and ask again without it.',
    '🔒 Похоже, в сообщении есть секрет. Я скрыл его и ничего не запускал. Удалите сообщение, смените секрет и повторите запрос без него.',
  ],
  reason_masked: [
    'Part of your reason looked like a secret, so I masked it. Telegram still has the original: if it is one, delete the message and change the secret.',
    'Часть причины похожа на секрет, поэтому я её скрыл. В Telegram остался оригинал: если это секрет, удалите сообщение и смените его.',
  ],
  taken_back: [
    'You cancelled before I had answered this, so nothing came of it.',
    'Отмена пришла раньше, чем я на это ответил, так что по нему ничего не сделано.',
  ],
  launched_meanwhile: [
    'Your first request has been launched in the meantime, so I withdrew the break-glass card. See /status.',
    'Ваш первый запрос тем временем уже запущен, поэтому карточку аварийного обхода я отозвал. Посмотрите /status',
  ],
  answered_privately: [
    'That concerns runs which were not asked for here, so I answer in private. If nothing comes, open a chat with me and ask there.',
    'Это касается запусков, которые запрашивали не здесь, поэтому отвечаю в личном чате. Если ответа нет, откройте чат со мной и спросите там.',
  ],
  too_old: [
    `This message is too old: it waited over ${LIMITS.requestAgeMs / MINUTE} minutes, so I did not act on it. Send it again if it still stands.`,
    `Сообщение устарело: оно ждало дольше ${LIMITS.requestAgeMs / MINUTE} минут, и я его не выполнял. Отправьте заново, если оно в силе.`,
  ],
  flood: [
    'Too many messages. I will ignore yours for a minute.',
    'Слишком много сообщений. Минуту я буду пропускать ваши.',
  ],
  fault: [
    'Something went wrong on my side, and this message launched nothing. Try again; if it repeats, tell the platform team.',
    'У меня произошёл сбой, по этому сообщению ничего не запущено. Попробуйте ещё раз; если повторится, сообщите платформенной команде.',
  ],
  unknown_command: ['I have no such command. See /help.', 'Такой команды нет. Список: /help'],
  run_needs_text: [
    t`Say what to run and where: ${command('/run TEXT')}. /playbooks shows what you may run.`,
    t`Напишите, что и где запустить: ${command('/run ТЕКСТ')}. Что доступно вам: /playbooks`,
  ],
  nothing_to_confirm: [
    'You have no open card, so this launched nothing. /status shows what is already under way.',
    'У вас нет открытой карточки, так что это ничего не запустило. /status покажет, что уже выполняется.',
  ],
  use_the_button: [
    "That launched nothing: only the card's own button counts now.",
    'Это ничего не запустило: сейчас действует только кнопка под карточкой.',
  ],
  reply_to_the_card: [
    'That launched nothing: in a group, only a reply to the card or its button counts.',
    'Это ничего не запустило: в группе действует только ответ на саму карточку или её кнопка.',
  ],
  not_yours: ['That button is for someone else.', 'Эта кнопка не для вас.'],
  overtaken: [
    'This playbook has run on those hosts since, so the button could undo that. Use the later outcome, or ask anew.',
    'С тех пор этот плейбук уже запускали на этих хостах, и кнопка могла бы это откатить. Воспользуйтесь более поздним итогом или напишите новый запрос.',
  ],
  stale_button: [
    'That button no longer works: it was used, withdrawn or has expired. See /status, or ask again.',
    'Эта кнопка уже не действует: её использовали, отозвали или истёк срок. Посмотрите /status или повторите запрос.',
  ],
  own_request: [
    t`You cannot approve or refuse your own request. To withdraw it, send ${command('/cancel ID')}.`,
    t`Свой запрос нельзя ни одобрить, ни отклонить. Чтобы отозвать его, отправьте ${command('/cancel ID')}.`,
  ],
  not_awaiting_approval: [
    'That request is not waiting for approval, so there is nothing to refuse. See /status.',
    'Этот запрос не ждёт одобрения, так что отклонять нечего. Посмотрите /status',
  ],
  already_approved: ['Your approval is already counted.', 'Ваше одобрение уже учтено.'],
  reason_passed_on: ['I have passed your reason on to the requester.', 'Я передал причину автору запроса.'],
  nothing_to_cancel: ['There is nothing to cancel.', 'Отменять нечего.'],
  no_such_run: ['I found no such run. /status shows the ids.', 'Такого запуска я не нашёл. Номера есть в /status'],
  question_dropped: ['Request dropped. Nothing was launched.', 'Запрос отменён. Ничего не запущено.'],
  break_glass_usage: [
    t`Make the request first. Then, within ${LIMITS.memoryMs / MINUTE} minutes, send ${command('/breakglass REASON')}.`,
    t`Сначала отправьте сам запрос, а затем в течение ${LIMITS.memoryMs / MINUTE} минут — ${command('/breakglass ПРИЧИНА')}.`,
  ],
  refuse_usage: [
    t`Send ${command('/refuse ID REASON')}, with the request's id from the card.`,
    t`Отправьте ${command('/refuse ID ПРИЧИНА')}, где ID — номер запроса из карточки.`,
  ],
  private_only: [
    'This command works only in a private chat with me.',
    'Эта команда работает только в личном чате со мной.',
  ],
  invite_usage: [
    t`Send ${command('/invite NAME')}, naming the program in lower-case letters, digits and dashes.`,
    t`Отправьте ${command('/invite ИМЯ')}: имя программы из строчных латинских букв, цифр и дефисов.`,
  ],
};

export const UNUSABLE: Record<Unusable, Bilingual> = {
  not_text: ['I read only text. Please type your request.', 'Я понимаю только текст. Напишите запрос словами.'],
  too_long: [
    `That is too long: I read up to ${LIMITS.messageLength} characters. Please shorten it.`,
    `Слишком длинное сообщение: я читаю до ${LIMITS.messageLength} символов. Сократите его.`,
  ],
  control_characters: [
    'That message holds hidden control characters, so I did not act on it. Please type it afresh.',
    'В сообщении есть скрытые управляющие символы, и я его не выполнял. Наберите его заново.',
  ],
  forwarded: [
    'I do not act on forwarded messages. Please type it yourself.',
    'Пересланные сообщения я не выполняю. Напишите сами.',
  ],
  edited: [
    'I do not act on edited messages. Please send a new one.',
    'Изменённые сообщения я не выполняю. Отправьте новое.',
  ],
  scheduled: [
    'I do not act on scheduled or automatic messages. Please send it yourself.',
    'Отложенные и автоматические сообщения я не выполняю. Отправьте его сами.',
  ],
  as_chat: [
    'I cannot tell who sent this. Please write from your own account, not anonymously or as a channel.',
    'Я не вижу, кто это отправил. Напишите от своего имени, не анонимно и не от канала.',
  ],
};

export const NOT_A_REQUEST: Record<NotARequest, Bilingual> = {
  unrelated: [
    'I see no request to run a playbook here. /playbooks lists what you can run.',
    'Не вижу здесь просьбы запустить плейбук. Что вам доступно, покажет /playbooks.',
  ],
  // As code, so that a stray tap cancels nothing.
  negated: [
    t`Understood: I am starting nothing. To stop a run, use ${command('/cancel')}.`,
    t`Понял, ничего не запускаю. Остановить запуск можно командой ${command('/cancel')}.`,
  ],
  about_the_past: [
    'That is about the past, so I am starting nothing. /history shows your runs.',
    'Это о прошлом, поэтому ничего не запускаю. Ваши запуски покажет /history.',
  ],
  inquiry: [
    'That reads as a question, so I am starting nothing. See /status, /history or /playbooks, or give an order.',
    'Это похоже на вопрос, поэтому ничего не запускаю. Посмотрите /status, /history или /playbooks либо напишите, что сделать.',
  ],
};

export const MODEL_FAILURES: Record<ModelFailure, Bilingual> = {
  unavailable: ['The language model is unavailable.', 'Языковая модель недоступна.'],
  timeout: ['The language model took too long.', 'Языковая модель не ответила вовремя.'],
  refused: ['The language model refused to read this.', 'Языковая модель отказалась разбирать сообщение.'],
  filtered: ["The language model's filter stopped this message.", 'Сообщение не прошло фильтр языковой модели.'],
  nonsense: ["I could not use the language model's answer.", 'Ответ языковой модели не удалось разобрать.'],
  limited: ["The language model's limit is used up for now.", 'Лимит обращений к языковой модели пока исчерпан.'],
};

export const WITHOUT_THE_MODEL: Bilingual = [
  "Nothing was launched. Try again, or use the catalog's own words, which need no model: /playbooks",
  'Ничего не запущено. Попробуйте ещё раз или напишите словами из каталога, для них модель не нужна: /playbooks',
];
