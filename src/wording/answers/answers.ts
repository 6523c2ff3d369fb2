// Answers to /whoami, /pause, /resume, /console and /invite.
import type { Notice } from '../../domain/chat/notice.js';
import { pauseLines, pauseScope, telegramIds } from '../terms.js';
import { code, lines, link, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

type NoticeOf<Kind extends Notice['kind']> = Extract<Notice, { kind: Kind }>;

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
        t`${v.say('See /status, and stop one with', 'Список: /status, остановить:')} ${code('/cancel ID')}.`,
      ),
    t`${v.say('To lift the pause', 'Снять паузу')}: ${code(`/resume ${environment ?? ''}`.trim())}`,
  );
}

export function pauseLiftedText({ environment, lifted, remaining }: NoticeOf<'pause_lifted'>, v: Voice): Text {
  const scope = environment !== undefined && t` ${pauseScope(environment, v)}`;
  return lines(
    lifted
      ? v.say(t`▶️ The pause${scope} is lifted.`, t`▶️ Пауза${scope} снята.`)
      : v.say(t`There was no such pause${scope} to lift.`, t`Такой паузы${scope} не было.`),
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
