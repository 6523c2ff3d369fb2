// Answers to the commands, other than /help and /playbooks.
import type { Message } from '../../domain/chat/channel.js';
import type { RunSummary } from '../../domain/run/summary.js';
import {
  jobLine,
  pauseLines,
  pauseScope,
  requestLine,
  runSummary,
  stateText,
  telegramIds,
  waitLine,
  type NoticeOf,
} from '../terms.js';
import { messagesOf } from '../text/messages.js';
import {
  bold,
  button,
  code,
  command,
  joined,
  lines,
  link,
  paragraphs,
  sentences,
  t,
  type Text,
} from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const MOST_ROWS = 20;

export function statusText({ runs, more, pauses, strayPause, contested }: NoticeOf<'status'>, v: Voice): Text {
  return paragraphs(
    pauseLines(pauses, v),
    strayPause &&
      v.say(
        'A paused environment has left the rulebook, so its pause holds everywhere until it is lifted by that name.',
        'Окружения на паузе больше нет в правилах, поэтому пауза действует везде, пока её не снимут по этому имени.',
      ),
    contested &&
      v.say(
        t`⚠️ The bot was started with earlier rules. A launch must pass those too, until an operator runs ${code('interlock reload')}.`,
        t`⚠️ Бот запущен с прежними правилами. Запуск должен пройти и их, пока оператор не выполнит ${code('interlock reload')}.`,
      ),
    runs.length + more === 0
      ? v.say('Nothing is waiting or running.', 'Сейчас ничего не ждёт и не выполняется.')
      : v.rows(runs, MOST_ROWS, (run) => runEntry(run, v), more),
  );
}

export function wordHistory(runs: readonly RunSummary[], v: Voice): Message[] {
  if (runs.length === 0) return messagesOf(v.say('You have no runs yet.', 'У вас ещё не было запусков.'));
  return runsToPick(v.say('Your latest runs', 'Ваши последние запуски'), runs, 'again', v);
}

export function wordCancelWhich(runs: readonly RunSummary[], v: Voice): Message[] {
  return runsToPick(v.say('Which run should I cancel?', 'Какой запуск отменить?'), runs, 'cancel', v);
}

function runsToPick(title: string, runs: readonly RunSummary[], action: 'again' | 'cancel', v: Voice): Message[] {
  const verb = action === 'again' ? v.say('Run again', 'Повторить') : v.say('Cancel', 'Отменить');
  const shown = runs.slice(0, MOST_ROWS);
  return messagesOf(
    paragraphs(
      bold(title),
      ...shown.map((run, index) => t`${index + 1}. ${runEntry(run, v)}`),
      v.more(runs.length - shown.length),
    ),
    shown.map((run, index) => [button(`${index + 1}. ${verb}: ${run.playbook} · ${run.environment}`, action, run.id)]),
  );
}

function runEntry(run: RunSummary, v: Voice): Text {
  const when = run.state === 'scheduled' ? (run.startsAt ?? run.createdAt) : run.createdAt;
  return lines(
    runSummary(run, v),
    joined([stateText(run, v), v.time(when), code(run.person), requestLine(run.requestId, v)], ' · '),
    run.job && jobLine(run.job, v),
    waitLine(run),
  );
}

export function whoamiText(notice: NoticeOf<'whoami'>, v: Voice): Text {
  return lines(
    t`${v.say('You are', 'Вы —')} ${code(notice.person)}.`,
    t`${v.say('Roles', 'Роли')}: ${v.names(notice.roles)}`,
    t`${v.say('Rights', 'Права')}: ${v.names(notice.rights)}`,
    notice.until !== undefined && `${v.say('Access until', 'Доступ до')} ${v.time(notice.until)}`,
    telegramIds(notice, v),
  );
}

export function pauseSetText({ environment, stopped, stillRunning }: NoticeOf<'pause_set'>, v: Voice): Text {
  const scope = pauseScope(environment, v);
  return lines(
    v.say(t`⏸ Launches are paused ${scope}.`, t`⏸ Запуски ${scope} приостановлены.`),
    stopped > 0 && `${v.say('Stopped before the launch', 'Остановлено до старта')}: ${v.count(stopped, 'run')}.`,
    stillRunning > 0 &&
      sentences(
        `${v.say('Still in AWX', 'Остаётся в AWX')}: ${v.count(stillRunning, 'run')}.`,
        t`${v.say('See /status, and stop one with', 'Список: /status, остановить:')} ${command('/cancel ID')}.`,
      ),
    t`${v.say('To lift the pause', 'Снять паузу')}: ${command(`/resume ${environment ?? ''}`.trim())}`,
  );
}

export function pauseLiftedText({ environment, lifted, remaining }: NoticeOf<'pause_lifted'>, v: Voice): Text {
  const scope = environment !== undefined && t` ${pauseScope(environment, v)}`;
  const renewed = remaining.some((pause) => environment === undefined || pause.environment === environment);
  return lines(
    lifted && v.say(t`▶️ The pause${scope} is lifted.`, t`▶️ Пауза${scope} снята.`),
    !lifted && !renewed && v.say(t`There was no such pause${scope} to lift.`, t`Такой паузы${scope} не было.`),
    renewed &&
      v.say(
        'A pause was set after you sent this, and it stays. To lift that too, send this again.',
        'Уже после вашей команды поставлена пауза, и она остаётся. Чтобы снять и её, повторите команду.',
      ),
    remaining.length > 0 && lines(v.say('Still in force:', 'Ещё действует:'), pauseLines(remaining, v)),
  );
}

export function consoleLinkText({ url, until }: NoticeOf<'console_link'>, v: Voice): Text {
  return lines(
    v.say(
      `Your link to the console, valid until ${v.time(until)}. Do not pass it on.`,
      `Ваша ссылка на консоль, действует до ${v.time(until)}. Никому её не передавайте.`,
    ),
    link(url),
  );
}

export function inviteText(invite: NoticeOf<'invite'>, v: Voice): Text {
  const [program, until] = [code(invite.program), v.time(invite.until)];
  return lines(
    v.say(
      t`An invite for the program ${program}. It works once, until ${until}.`,
      t`Приглашение для программы ${program}. Действует один раз, до ${until}.`,
    ),
    t`${v.say('Address', 'Адрес')}: ${code(invite.url, 1000)}`,
    t`${v.say('Code', 'Код')}: ${code(invite.code)}`,
    v.say(
      'The program can then ask for runs in your name. Each one waits for your button.',
      'Программа сможет запрашивать запуски от вашего имени. Каждый будет ждать вашей кнопки.',
    ),
  );
}
