// What the people who watch over the bot are told.
import type { Alert } from '../../domain/chat/alert.js';
import type { RunSummary } from '../../domain/run/summary.js';
import { aboutRun, pauseScope } from '../terms.js';
import { bold, code, lines, link, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import { howToSettle } from './progress.js';

export function alertText(alert: Alert, v: Voice): Text {
  function about(run: RunSummary, title: string, ...details: Text[]): Text {
    const program = run.program && t`, ${v.say('through the program', 'через программу')} ${code(run.program)}`;
    const requester = t`${v.say('Requested by', 'Автор запроса:')} ${code(run.person)}${program}`;
    return aboutRun(lines(bold(title), requester, ...details), run, v);
  }

  switch (alert.kind) {
    case 'production_launch':
      return about(alert.run, v.say('🔴 A launch in production', '🔴 Запуск в продакшене'));
    case 'failure': {
      const what = alert.run.checkMode ? v.say('A dry run', 'Пробный запуск') : v.say('A run', 'Запуск');
      return alert.run.state === 'partial'
        ? about(alert.run, v.say(`⚠️ ${what} was only partial`, `⚠️ ${what} выполнен лишь частично`))
        : about(alert.run, v.say(`❌ ${what} failed`, `❌ ${what} завершился с ошибкой`));
    }
    case 'unknown_launch':
      return about(
        alert.run,
        v.say('⚠️ It is unknown whether a job ran: check AWX', '⚠️ Неизвестно, выполнялось ли задание: проверьте AWX'),
        howToSettle(alert.run.requestId, v),
      );
    case 'override':
      return about(
        alert.run,
        v.say('🚨 Break-glass was used', '🚨 Использован аварийный обход'),
        t`${v.say('Passed', 'Обойдено')}: ${v.names(alert.passed)}`,
        t`${v.say('Reason', 'Причина')}: ${code(alert.reason, 2000)}`,
      );
    case 'job_differs':
      return about(
        alert.run,
        v.say('🚨 A job differs from its card', '🚨 Задание отличается от карточки'),
        t`${v.say('Check these in AWX', 'Проверьте в AWX')}: ${v.names(alert.fields)}`,
      );
    case 'bypass':
      return lines(
        bold(v.say('⚠️ Jobs were launched in AWX past Interlock', '⚠️ В AWX запущены задания в обход Interlock')),
        v.rows(
          alert.jobs,
          10,
          ({ id, template, by, url }) => t`${id} · ${code(template)} · ${code(by)} · ${link(url)}`,
        ),
      );
    case 'paused':
    case 'resumed': {
      const [by, scope] = [code(alert.by), pauseScope(alert.environment, v)];
      return lines(
        alert.kind === 'paused'
          ? v.say(t`⏸ ${by} paused launches ${scope}.`, t`⏸ Запуски ${scope} приостановлены: ${by}.`)
          : v.say(t`▶️ ${by} lifted the pause ${scope}.`, t`▶️ Пауза ${scope} снята: ${by}.`),
        alert.reason && t`${v.say('Reason', 'Причина')}: ${code(alert.reason, 2000)}`,
      );
    }
    case 'rulebook_rejected':
      return lines(
        v.say(
          `⚠️ The edited rulebook was rejected, and version ${alert.keptVersion} stays in force.`,
          `⚠️ Изменённые правила отклонены, действует версия ${alert.keptVersion}.`,
        ),
        v.rows(alert.problems, 10, (problem) => code(problem, 350)),
        t`${v.say('To see every problem', 'Все ошибки покажет')}: ${code('interlock check')}`,
      );
    case 'rulebook_outdated': {
      const [host, reload] = [code(alert.host), code('interlock reload')];
      return v.say(
        t`⚠️ The rulebook's files on ${host} are the older version ${alert.filesVersion}, so version ${alert.keptVersion} stays in force, and a launch must pass both. To end that, run ${reload} with the files that are meant.`,
        t`⚠️ Файлы правил на ${host} — это старая версия ${alert.filesVersion}, поэтому действует версия ${alert.keptVersion}, а запуск должны разрешать обе. Чтобы снять это, выполните ${reload} с нужными файлами.`,
      );
    }
    case 'rulebook_contested': {
      const [versions, reload] = [alert.versions.join(', '), code('interlock reload')];
      return v.say(
        t`⚠️ Version ${alert.keptVersion} of the rulebook is in force, but a launch must still pass these earlier ones too: ${versions}. To end that, run ${reload} with the files that are meant.`,
        t`⚠️ Действует версия правил ${alert.keptVersion}, но запуск по-прежнему должны разрешать и прежние: ${versions}. Чтобы снять это, выполните ${reload} с нужными файлами.`,
      );
    }
    case 'chat_moved': {
      const [from, to] = [code(String(alert.from)), code(String(alert.to))];
      return v.say(
        t`⚠️ The group ${from} has a new id, ${to}. Change it in the rulebook: until then, requests from there are refused.`,
        t`⚠️ У группы ${from} новый id: ${to}. Замените его в правилах, иначе запросы оттуда будут отклоняться.`,
      );
    }
    case 'webhook_in_the_way':
      return v.say(
        t`⚠️ A copy of this bot is polling, but its messages go to a webhook. Stop that copy; or, to move to polling, run ${code('interlock webhook delete')}.`,
        t`⚠️ Копия этого бота опрашивает Telegram, но сообщения уходят на вебхук. Остановите эту копию, а чтобы перейти на опрос, выполните ${code('interlock webhook delete')}.`,
      );
    case 'webhook_restored':
      return v.say(
        "⚠️ Something removed or changed this bot's webhook, and may have taken messages. I have restored it. Stop the other copy; if there is none, revoke the token in BotFather.",
        '⚠️ Кто-то удалил или изменил вебхук этого бота и мог забрать сообщения. Вебхук восстановлен. Остановите вторую копию, а если её нет, отзовите токен в BotFather.',
      );
    case 'polling_conflict':
      return v.say(
        "⚠️ Something else is taking this bot's messages. Stop the other copy; if there is none, revoke the token in BotFather.",
        '⚠️ Сообщения этого бота забирает кто-то ещё. Остановите вторую копию, а если её нет, отзовите токен в BotFather.',
      );
    case 'checkpoint':
      return lines(
        v.say(
          'A checkpoint of the audit log. Keep it: it shows whether the log is rewritten later.',
          'Контрольная точка журнала аудита. Сохраните её: по ней видно, не переписан ли журнал.',
        ),
        code(alert.line, 2000),
      );
  }
}
