import type { Message } from '../../domain/chat/channel.js';
import type { Preset } from '../../domain/run/preset.js';
import type { Pin } from '../../domain/run/promotion.js';
import { isIn, jobOf, UNFINISHED, type Run } from '../../domain/run/run.js';
import type { Json } from '../../lib/schema.js';
import { refusalReason } from '../refusals/refusal.js';
import { assignment, jobLine, requestLine, stateText, waitLine, type NoticeOf } from '../terms.js';
import { LONGEST_MESSAGE, messagesOf, MOST_STYLES, sizeOf } from '../text/messages.js';
import {
  bold,
  button,
  code,
  joined,
  lines,
  paragraphs,
  prose,
  sentences,
  spansOf,
  t,
  textOf,
  uncutCode,
  type Text,
} from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const OCCASIONS = {
  again: { en: 'Nothing has run yet. Here is the plan again.', ru: 'Пока ничего не запущено. Вот план ещё раз.' },
  changed: { en: '⚠️ The plan has changed. Read it again.', ru: '⚠️ План изменился. Прочитайте его заново.' },
  due: { en: '⏰ The time that you set has come.', ru: '⏰ Наступило назначенное время.' },
};

/** Kept for the lines around the fields. It is the same for a card and its updates, so they hold the same fields. */
const FRAME = { length: 900, styles: 10 };

export function wordCard({ run, occasion }: NoticeOf<'card'>, group: boolean, v: Voice): Message[] {
  const { before, fields } = layOut(run, v);
  const title = run.plan.checkMode
    ? v.say('Confirm this dry run?', 'Подтвердить пробный запуск?')
    : v.say('Confirm this run?', 'Подтвердить запуск?');
  const card = paragraphs(
    lines(productionBanner(run, v), bold(title), occasion && OCCASIONS[occasion][v.language]),
    fields,
    lines(
      run.later?.remind &&
        occasion !== 'due' &&
        v.say('At that time I will ask you again before it runs.', 'В это время я спрошу ещё раз перед запуском.'),
      howToConfirm(run.buttonOnly || run.program !== undefined || occasion === 'due', group, v),
      validityLine(run.deadline, v),
      requestLine(run.requestId, v),
    ),
  );
  const label = run.plan.production
    ? v.say('🔴 Confirm in PRODUCTION', '🔴 Подтвердить в ПРОДАКШЕНЕ')
    : v.say('Confirm', 'Подтвердить');
  const buttons = [[button(label, 'confirm', run.id), button(v.say('Cancel', 'Отмена'), 'decline', run.id)]];
  return [...before, ...messagesOf(card, buttons)];
}

export function wordApprovalCard(run: Run<'awaiting_approval'>, v: Voice): Message[] {
  const { before, fields } = layOut(run, v);
  const card = paragraphs(
    lines(
      productionBanner(run, v),
      bold(v.say('Approve this run?', 'Одобрить запуск?')),
      t`${v.say('Requested by', 'Запрашивает')} ${code(run.person)}`,
    ),
    fields,
    lines(
      v.say('Answer with a button.', 'Ответьте кнопкой.'),
      validityLine(run.deadline, v),
      requestLine(run.requestId, v),
    ),
  );
  const buttons = [
    [button(v.say('Approve', 'Одобрить'), 'approve', run.id), button(v.say('Refuse', 'Отклонить'), 'refuse', run.id)],
  ];
  return [...before, ...messagesOf(card, buttons)];
}

/** One message, to take the card's place. What went before the card stays as it is. */
export function wordCardUpdate(run: Run, v: Voice): Message[] {
  const job = jobOf(run);
  const progress = { state: run.state, job };
  const isStopping = run.state === 'running' && run.cancel !== undefined;
  const state = isStopping ? v.say('being cancelled', 'отменяется') : stateText(progress, v);
  const card = paragraphs(
    lines(productionBanner(run, v), bold(`${v.say('Status', 'Статус')}: ${state}`), waitLine(progress)),
    layOut(run, v).fields,
    lines(
      run.approvedBy.length > 0 && t`${v.say('Approved by', 'Одобрили')}: ${code(run.approvedBy.join(', '))}`,
      job && jobLine(job, v),
      requestLine(run.requestId, v),
    ),
  );
  const active = isIn(run, UNFINISHED);
  return messagesOf(card, active ? [[button(v.say('Cancel the run', 'Отменить запуск'), 'cancel', run.id)]] : []);
}

/** A card is never cut: its largest fields move to messages before it, until the rest fits. */
function layOut(run: Run, v: Voice): { before: Message[]; fields: Text } {
  const fields = cardFields(run, v);
  const moved = new Set<CardField>();
  const above = v.say('in full just above', 'полностью — чуть выше');
  const onCard = (): Text =>
    lines(...fields.map((field) => fieldLine(moved.has(field) ? { ...field, value: above } : field)));

  for (const field of fields.toSorted((a, b) => fullness(b.value) - fullness(a.value))) {
    if (fullness(onCard()) <= 1) break;
    moved.add(field);
  }
  const before = fields.filter((field) => moved.has(field)).flatMap((field) => fieldInFull(field, run.requestId, v));
  return { before, fields: onCard() };
}

/** A group takes twenty messages a minute, so a list that needs several goes as one file, a name to a line. */
function fieldInFull(field: CardField, requestId: string, v: Voice): Message[] {
  const messages = messagesOf(lines(requestLine(requestId, v), fieldLine(field)));
  if (messages.length === 1 || !field.hosts) return messages;
  const file = { name: `hosts-${requestId}.txt`, text: `${field.hosts.toSorted().join('\n')}\n` };
  return [{ spans: spansOf(lines(requestLine(requestId, v), field.label)), buttons: [], file }];
}

/** The share of a card's room that a text takes. Over 1, it does not fit. */
function fullness(fields: Text): number {
  const { length, styles } = sizeOf(fields);
  return Math.max(length / (LONGEST_MESSAGE - FRAME.length), styles / (MOST_STYLES - FRAME.styles));
}

function fieldLine({ label, value }: CardField): Text {
  const spans = spansOf(value);
  return [label, textOf(spans[0] ?? '') === '\n' ? ':' : ': ', spans];
}

function productionBanner({ plan }: Run, v: Voice): Text {
  return plan.production && bold(v.say('🔴🔴🔴 PRODUCTION 🔴🔴🔴', '🔴🔴🔴 ПРОДАКШЕН 🔴🔴🔴'));
}

function howToConfirm(buttonOnly: boolean, group: boolean, v: Voice): Text {
  if (buttonOnly) return v.say('Only the button confirms this card.', 'Эту карточку подтверждает только кнопка.');
  return sentences(
    group
      ? v.say('Press the button, or reply to this card with', 'Нажмите кнопку или ответьте на эту карточку словом')
      : v.say('Press the button, or type', 'Нажмите кнопку или напишите'),
    v.say('"yes".', '«да».'),
  );
}

function validityLine(deadline: number, v: Voice): Text {
  return v.say(`Valid until ${v.time(deadline)}.`, `Действует до ${v.time(deadline)}.`);
}

interface CardField {
  readonly label: string;
  readonly value: Text;
  /** The names, where the value is a list of hosts. */
  readonly hosts?: readonly string[];
}

/** Everything that a yes agrees to, uncut. */
function cardFields(run: Run, v: Voice): CardField[] {
  const { plan, request, evidence } = run;
  // A pinned commit takes the branch's place.
  const { scm_branch, ...besideBranch } = plan.launch;
  const description = run.description[v.language];
  const quoted = [...new Set([evidence.environment, evidence.hosts, evidence.amounts])].map(
    (words) => words && uncutCode(words),
  );
  const fields: [english: string, russian: string, value: Text, hosts?: readonly string[]][] = [
    ['Playbook', 'Плейбук', joined([uncutCode(plan.playbook), prose(description)], ' — ')],
    ['Environment', 'Окружение', [plan.production && '🔴 ', uncutCode(plan.environment)]],
    ['Template', 'Шаблон', uncutCode(plan.template.name)],
    [`Hosts (${plan.hosts.length})`, `Хосты (${plan.hosts.length})`, uncutNames(plan.hosts), plan.hosts],
    ['Also runs on', 'Также затронет', uncutNames(plan.alsoLimit)],
    ['Variables', 'Переменные', assignments(plan.vars, v, run.defaulted) || v.say('none', 'нет')],
    ['Set by the catalog', 'Задано каталогом', assignments(plan.fixedVars, v)],
    ['Launch options', 'Параметры запуска', assignments(plan.pin ? besideBranch : plan.launch, v)],
    ['Commit', 'Коммит', plan.pin && pinnedCommit(plan.pin, v)],
    ['Set by the template', 'Задано шаблоном', bullets(run.presets.map((preset) => presetLine(preset, v)))],
    ['Check mode', 'Режим проверки', checkMode(plan.checkMode, v)],
    ['Ticket', 'Тикет', request.ticket && uncutCode(request.ticket)],
    ['When', 'Когда', run.later && v.time(run.later.at)],
    ['Asked by the program', 'Запросила программа', run.program && uncutCode(run.program)],
    ['From the words', 'По словам запроса', quoted.some(Boolean) && joined(quoted, ', ')],
    ['⚠️ Its last run skipped these plays', '⚠️ Прошлый запуск пропустил эти play', likelySkips(run, v)],
    ['Approvals needed', 'Нужно одобрений', run.approvalsNeeded > 0 && run.approvalsNeeded],
    ['🚨 Break-glass reason', '🚨 Причина аварийного обхода', request.breakGlass && uncutCode(request.breakGlass)],
    ['🚨 Break-glass passes', '🚨 Будет обойдено', bullets(run.passed.map((passed) => refusalReason(passed, v)))],
  ];
  return fields
    .filter(([, , value]) => value)
    .map(([english, russian, value, hosts]) => ({ label: v.say(english, russian), value, hosts }));
}

function pinnedCommit({ commit, from, others }: Pin, v: Voice): Text {
  return lines(
    t`${uncutCode(commit)}, ${v.say('which passed in', 'прошёл в окружении')} ${code(from)}`,
    others.length > 0 &&
      t`${v.say('⚠️ Some hosts there passed at another commit', '⚠️ Часть хостов там прошла на другом коммите')}: ${v.names(others)}`,
  );
}

function likelySkips({ likelySkips: plays }: Run, v: Voice): Text {
  return plays.length > 0 && t`${v.names(plays)}. ${v.say('This one may too.', 'Этот тоже может их пропустить.')}`;
}

function uncutNames(names: readonly string[]): Text {
  return names.length > 0 && uncutCode(names.toSorted().join(', '));
}

function bullets(items: readonly Text[]): Text {
  return items.length > 0 && t`\n${lines(...items.map((item) => t`• ${item}`))}`;
}

function assignments(values: Readonly<Record<string, Json>>, v: Voice, defaulted: readonly string[] = []): Text {
  return bullets(
    Object.entries(values).map(([name, value]) => [
      uncutCode(assignment(name, value)),
      defaulted.includes(name) && v.say(' (default)', ' (по умолчанию)'),
    ]),
  );
}

function presetLine({ from, name, value }: Preset, v: Voice): Text {
  return [
    uncutCode(value === undefined ? name : assignment(name, value)),
    from === 'survey' && v.say(' (survey default)', ' (по умолчанию в опросе)'),
    from === 'variable' && v.say(' (variable)', ' (переменная)'),
    value === undefined && v.say(', value not shown', ', значение скрыто'),
  ];
}

function checkMode(on: boolean, v: Voice): Text {
  return on
    ? v.say(
        'ON, a dry run. Some tasks can still change hosts',
        'ВКЛЮЧЁН, пробный запуск. Часть задач всё же может изменить хосты',
      )
    : v.say('off', 'выключен');
}
