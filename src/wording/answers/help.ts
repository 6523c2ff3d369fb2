import { languageOf, type Language } from '../../domain/chat/language.js';
import type { Offer } from '../../domain/chat/notice.js';
import type { Right } from '../../domain/request/refusal.js';
import { assignment, expectationText, type NoticeOf } from '../terms.js';
import { bold, code, command, joined, lines, paragraphs, prose, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

interface CommandHelp {
  /** A tap on plain text sends it at once, so only commands that merely read are plain. */
  readonly usage: readonly [Text, Text];
  readonly does: readonly [string, string];
  readonly right?: Right;
}

const tappable = (name: string): CommandHelp['usage'] => [name, name];
const typed = (english: string, russian = english): CommandHelp['usage'] => [command(english), command(russian)];

const COMMANDS: readonly CommandHelp[] = [
  { usage: typed('/run TEXT', '/run ТЕКСТ'), does: ['ask for a run', 'запросить запуск'] },
  { usage: ['/playbooks [WORD]', '/playbooks [СЛОВО]'], does: ['what you may run', 'что вам можно запускать'] },
  { usage: tappable('/status'), does: ['what is waiting or running', 'что ждёт и что выполняется'] },
  { usage: tappable('/history'), does: ['your latest runs', 'ваши последние запуски'] },
  { usage: typed('/cancel [ID]'), does: ['stop a run', 'остановить запуск'] },
  { usage: tappable('/help'), does: ['how to use me', 'как мной пользоваться'] },
  { usage: tappable('/whoami'), does: ['your roles and rights', 'ваши роли и права'] },
  {
    usage: typed('/invite NAME', '/invite ИМЯ'),
    does: ['let a program ask for you', 'разрешить программе запросы от вас'],
  },
  {
    usage: typed('/pause [ENVIRONMENT] [reason]', '/pause [ОКРУЖЕНИЕ] [причина]'),
    does: ['stop all launches at once', 'сразу остановить все запуски'],
    right: 'pause',
  },
  {
    usage: typed('/resume [ENVIRONMENT]', '/resume [ОКРУЖЕНИЕ]'),
    does: ['lift a pause', 'снять паузу'],
    right: 'resume',
  },
  {
    usage: typed('/refuse ID REASON', '/refuse ID ПРИЧИНА'),
    does: ['refuse an approval', 'отказать в одобрении'],
    right: 'approve',
  },
  {
    usage: typed('/breakglass REASON', '/breakglass ПРИЧИНА'),
    does: [
      'repeat your last request past a freeze, rate limit, promotion, approval or host lock',
      'повторить последний запрос в обход запрета на изменения, лимита, обкатки, одобрения или занятых хостов',
    ],
    right: 'break-glass',
  },
  {
    usage: tappable('/audit'),
    does: ['the latest requests and refusals', 'последние запросы и отказы'],
    right: 'audit',
  },
  { usage: typed('/console'), does: ['a link to the web console', 'ссылка на веб-консоль'], right: 'audit' },
];

const MOST_OFFERS = 30;

/** For the chat's own menu, where a tap also sends at once. */
export function commandMenu(language: Language): { command: string; description: string }[] {
  return COMMANDS.flatMap(({ usage: [usage], does: [en, ru], right }) =>
    typeof usage === 'string' && right === undefined
      ? [{ command: usage.replace(/^\/| .*/g, ''), description: { en, ru }[language] }]
      : [],
  );
}

export function helpText({ person, rights, offers, more, group }: NoticeOf<'help'>, v: Voice): Text {
  const commands = COMMANDS.filter(({ right }) => right === undefined || rights.includes(right));
  const [first] = offers;
  return paragraphs(
    lines(
      v.say(
        t`${code(person)}, tell me in your own words what to run and where. I show the plan first, and nothing runs until you agree.`,
        t`${code(person)}, напишите своими словами, что и где запустить. Сначала я покажу план, и без вашего согласия ничего не запустится.`,
      ),
      first &&
        t`${v.say('For example', 'Например')}: ${group ? command(`/run ${example(first, v)}`) : code(example(first, v))}`,
      group &&
        v.say('In a group I hear only commands and replies to me.', 'В группе я слышу только команды и ответы мне.'),
    ),
    offers.length === 0
      ? noOffers(v)
      : lines(
          bold(v.say('You may run', 'Вам доступно')),
          v.rows(offers, MOST_OFFERS, (offer) => offerTitle(offer, v), more),
        ),
    lines(
      bold(v.say('Commands', 'Команды')),
      ...commands.map(({ usage, does }) => t`${v.say(...usage)} — ${v.say(...does)}`),
    ),
  );
}

export function playbooksText({ offers, more }: NoticeOf<'playbooks'>, v: Voice): Text {
  if (offers.length === 0) return noOffers(v);
  const shown = offers.slice(0, MOST_OFFERS);
  const leftOut = offers.length - shown.length + more;
  return paragraphs(
    ...shown.map((offer) => offerDetails(offer, v)),
    leftOut > 0 &&
      t`…${v.more(leftOut)}. ${v.say(t`To narrow the list: ${command('/playbooks WORD')}`, t`Сузить список: ${command('/playbooks СЛОВО')}`)}`,
  );
}

function noOffers(v: Voice): Text {
  return v.say(
    'I found no playbook that you may run. /whoami shows your roles.',
    'Доступных вам плейбуков не нашлось. Ваши роли: /whoami',
  );
}

function example({ playbook, phrases, environments }: Offer, v: Voice): string {
  const phrase = phrases.find((candidate) => languageOf(candidate) === v.language) ?? playbook;
  const [environment] = environments;
  return environment === undefined ? phrase : `${phrase} ${v.say('on', 'на')} ${environment}`;
}

function offerTitle({ playbook, description }: Offer, v: Voice): Text {
  return joined([code(playbook), prose(description[v.language], 200)], ' — ');
}

function offerDetails(offer: Offer, v: Voice): Text {
  return lines(
    offerTitle(offer, v),
    joined(
      [
        t`${v.say('Environments', 'Окружения')}: ${v.names(offer.environments)}`,
        offer.targets.length > 0 && t`${v.say('targets', 'группы')}: ${v.names(offer.targets)}`,
      ],
      '; ',
    ),
    v.rows(offer.vars, 10, ({ name, required, default: preset, expected }) => [
      code(preset === undefined ? name : assignment(name, preset)),
      preset === undefined
        ? required && v.say(' (required)', ' (обязательно)')
        : v.say(' (default)', ' (по умолчанию)'),
      t`: ${expectationText(expected, v)}`,
    ]),
  );
}
