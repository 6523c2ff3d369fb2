import type { Message } from '../../domain/chat/channel.js';
import { LIMITS } from '../../domain/limits.js';
import { hostsLeft, hostsWith } from '../../domain/run/host-result.js';
import type { TaskResult } from '../../domain/run/job.js';
import { endingOf, type Outcome } from '../../domain/run/outcome.js';
import type { CancelCause } from '../../domain/run/run.js';
import type { RunSummary } from '../../domain/run/summary.js';
import { requestLine, runSummary, type NoticeOf } from '../terms.js';
import { LONGEST_MESSAGE, messagesOf, sizeOf } from '../text/messages.js';
import { bold, button, code, endAsBlock, joined, lines, link, paragraphs, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import { countsLine, failureLines, hostLines, skippedPlayLines } from './host-results.js';

const SHORTEST_OUTPUT = 300;
const OUTPUT_HEADING_ROOM = 40;

export function wordOutcome({ run, outcome, cancel, rest }: NoticeOf<'outcome'>, v: Voice): Message[] {
  const { status, explanation, hosts } = outcome;
  const passedDryRun = run.checkMode && status === 'successful' && !ranNowhere(outcome);
  const report = paragraphs(
    lines(
      bold(headline(run, outcome, v)),
      runSummary(run, v),
      countsLine(hosts, v),
      run.job && link(run.job.url),
      requestLine(run.requestId, v),
    ),
    lines(cancellation(outcome, cancel, run.checkMode, v), ...caveats(outcome, v), otherCommit(outcome, v)),
    explanation && t`AWX: ${code(explanation, 400)}`,
    failureLines(outcome, v),
    hostLines(outcome, run.checkMode, v),
    skippedPlayLines(outcome, v),
    passedDryRun && dryRunFindings(outcome, v),
  );
  const room = Math.max(SHORTEST_OUTPUT, LONGEST_MESSAGE - sizeOf(report).length - OUTPUT_HEADING_ROOM);
  const output = endAsBlock(outcome.output, room);
  const finish = v.say(`Finish the rest (${rest})…`, `Доделать остальные (${rest})…`);
  const buttons = [
    ...(passedDryRun ? [[button(v.say('Run it for real…', 'Запустить по-настоящему…'), 'real', run.id)]] : []),
    ...(rest > 0 ? [[button(finish, 'rest', run.id)]] : []),
  ];
  return messagesOf(paragraphs(report, output && lines(v.say('End of the output:', 'Конец вывода:'), output)), buttons);
}

function ranNowhere({ hosts }: Outcome): boolean {
  return hostsWith(hosts, 'not_reached').length === hosts.length;
}

function headline(run: RunSummary, outcome: Outcome, v: Voice): string {
  const job =
    v.say('Job', 'Задание') +
    (run.job ? ` ${run.job.id}` : '') +
    (run.checkMode ? v.say(' (a dry run)', ' (пробный запуск)') : '');
  switch (outcome.status) {
    case 'successful':
      return endingOf(outcome) === 'successful'
        ? v.say(`✅ ${job} was successful`, `✅ ${job} выполнено успешно`)
        : v.say(
            `⚠️ ${job} was partial: ${shortfall(outcome, v)}`,
            `⚠️ ${job} выполнено частично: ${shortfall(outcome, v)}`,
          );
    case 'failed':
      return v.say(`❌ ${job} failed`, `❌ ${job} завершилось с ошибкой`);
    case 'error':
      return v.say(`❌ ${job} failed with an error in AWX itself`, `❌ ${job} прервано ошибкой в самом AWX`);
    case 'canceled':
      return v.say(`🛑 ${job} was cancelled`, `🛑 ${job} отменено`);
    case 'deleted':
      return v.say(
        `⚠️ ${job} was deleted from AWX, or hidden from the bot: its outcome is unknown`,
        `⚠️ ${job} удалено из AWX или скрыто от бота: итог неизвестен`,
      );
  }
}

/** Why a job that AWX calls successful is not. */
function shortfall(outcome: Outcome, v: Voice): string {
  const { hosts, incomplete } = outcome;
  if (ranNowhere(outcome)) return v.say('it ran on no hosts', 'не затронут ни один хост');
  if (hosts.some(({ offCard }) => offCard))
    return v.say('it ran on other hosts than shown', 'затронуты не те хосты, что в карточке');
  if (hostsLeft(hosts).length === 0) return v.say('some plays were skipped', 'часть play пропущена');
  if (incomplete) return v.say('AWX has no result for some hosts', 'в AWX нет итога по части хостов');
  return v.say('it finished on fewer hosts than shown', 'доведено до конца не на всех хостах');
}

function cancellation(outcome: Outcome, cause: CancelCause | undefined, dryRun: boolean, v: Voice): Text {
  if (outcome.status !== 'canceled') {
    return (
      cause &&
      lines(
        cancelCause(cause, v),
        v.say('The job ended before it could be stopped.', 'Задание закончилось раньше, чем его удалось остановить.'),
      )
    );
  }
  return lines(
    cause
      ? cancelCause(cause, v)
      : v.say('It was stopped in AWX, not through me.', 'Его остановили в AWX, не через меня.'),
    !dryRun &&
      !ranNowhere(outcome) &&
      v.say('It may already have changed some hosts.', 'Оно могло успеть изменить часть хостов.'),
  );
}

function cancelCause(cause: CancelCause, v: Voice): Text {
  switch (cause.why) {
    case 'asked':
      return v.say(t`${code(cause.by)} asked to stop it.`, t`Остановка по просьбе ${code(cause.by)}.`);
    case 'never_started':
      return v.say(
        `I asked to stop it: it had not started in ${v.duration(LIMITS.startMs)}.`,
        `Я запросил остановку: оно не стартовало за ${v.duration(LIMITS.startMs)}.`,
      );
    case 'paused':
      return v.say('I asked to stop it: launches were paused.', 'Я запросил остановку: запуски поставили на паузу.');
    case 'frozen':
      return v.say('I asked to stop it: a change freeze began.', 'Я запросил остановку: начался запрет на изменения.');
    case 'differs':
      return v.say(
        'I asked to stop it: AWX set it up otherwise than the card showed.',
        'Я запросил остановку: AWX создал его не таким, как в карточке.',
      );
  }
}

function caveats(outcome: Outcome, v: Voice): Text[] {
  const { status, started, incomplete } = outcome;
  return [
    !started && v.say('It never started, so no host was touched.', 'Оно не стартовало, и хосты не затронуты.'),
    status === 'successful' &&
      ranNowhere(outcome) &&
      v.say(
        "AWX calls that successful, but nothing was done. Check the playbook's hosts line against the inventory.",
        'AWX считает это успехом, но ничего не сделано. Сверьте строку hosts в плейбуке с инвентарём.',
      ),
    started &&
      incomplete &&
      v.say('⚠️ The results are incomplete. Check the job in AWX.', '⚠️ Результаты неполные. Проверьте задание в AWX.'),
    status === 'deleted' &&
      v.say('Check the hosts before you ask again.', 'Проверьте хосты, прежде чем повторять запрос.'),
  ];
}

function otherCommit({ scmRevision, passedOther }: Outcome, v: Voice): Text {
  if (!passedOther) return undefined;
  const [ran, from, passed] = [code(scmRevision), code(passedOther.from), v.names(passedOther.commits)];
  return v.say(
    t`⚠️ The commits differ. It ran ${ran}, and what passed in ${from} was ${passed}.`,
    t`⚠️ Коммиты различаются. Выполнен ${ran}, а в окружении ${from} прошёл ${passed}.`,
  );
}

function dryRunFindings({ changes, skippedTasks, hosts, incomplete }: Outcome, v: Voice): Text {
  const foundNothing = !incomplete && skippedTasks.length === 0 && hosts.every(({ changed }) => !changed);
  return paragraphs(
    changes.length > 0 &&
      lines(
        v.say('A real run would change:', 'Настоящий запуск изменит:'),
        v.rows(changes, 10, (change) => taskLine(change, 80)),
      ),
    skippedTasks.length > 0 &&
      lines(
        v.say(
          'The dry run skipped these tasks, so a real run may change more than it shows:',
          'Пробный запуск пропустил эти задачи, так что настоящий может изменить больше:',
        ),
        v.rows(skippedTasks, 10, (task) => code(task, 120)),
      ),
    foundNothing &&
      changes.length === 0 &&
      v.say('The dry run found nothing to change.', 'Проверка не нашла, что менять.'),
  );
}

function taskLine({ host, task, message }: TaskResult, longestMessage: number): Text {
  return joined([host && code(host, 100), task && code(task, 120), message && code(message, longestMessage)], ' · ');
}
