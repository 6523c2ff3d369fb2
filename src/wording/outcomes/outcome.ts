import type { Message } from '../../domain/chat/channel.js';
import { LIMITS } from '../../domain/limits.js';
import type { Outcome, TaskResult } from '../../domain/run/job.js';
import type { CancelCause } from '../../domain/run/run.js';
import type { RunSummary } from '../../domain/run/summary.js';
import { requestLine, runSummary, type NoticeOf } from '../terms.js';
import { LONGEST_MESSAGE, messagesOf, sizeOf } from '../text/messages.js';
import { bold, button, code, endAsBlock, joined, lines, link, paragraphs, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const SHORTEST_OUTPUT = 600;
const OUTPUT_HEADING_ROOM = 40;

export function wordOutcome({ run, outcome, cancel }: NoticeOf<'outcome'>, v: Voice): Message[] {
  const { status, counts, failures, explanation, failedHosts } = outcome;
  const passedDryRun = run.checkMode && status === 'successful' && !ranNowhere(run, outcome);
  const report = paragraphs(
    lines(
      bold(headline(run, outcome, v)),
      runSummary(run, v),
      counts &&
        t`${v.say('Hosts', 'Хосты')}: ok=${counts.ok} changed=${counts.changed} failed=${counts.failed} unreachable=${counts.unreachable}`,
      run.job && link(run.job.url),
      requestLine(run.requestId, v),
    ),
    lines(cancellation(status, cancel, v), ...caveats(run, outcome, v)),
    explanation && t`AWX: ${code(explanation, 300)}`,
    failedHosts.length > 0 && t`${v.say('Failed on', 'Ошибки на хостах')}: ${v.names(failedHosts)}`,
    v.rows(failures, 3, (failure) => taskLine(failure, 400)),
    passedDryRun && dryRunChanges(outcome, v),
  );
  const room = Math.max(SHORTEST_OUTPUT, LONGEST_MESSAGE - sizeOf(report).length - OUTPUT_HEADING_ROOM);
  const output = endAsBlock(outcome.output, room);
  const buttons = [
    ...(passedDryRun ? [[button(v.say('Run it for real…', 'Запустить по-настоящему…'), 'real', run.id)]] : []),
    ...(failedHosts.length > 0
      ? [[button(v.say('Retry the failed hosts…', 'Повторить на хостах с ошибкой…'), 'retry', run.id)]]
      : []),
  ];
  return messagesOf(paragraphs(report, output && lines(v.say('End of the output:', 'Конец вывода:'), output)), buttons);
}

function ranNowhere({ hostCount }: RunSummary, { counts, missedHosts, extraHosts, incomplete }: Outcome): boolean {
  if (incomplete) return false;
  const noneCounted = counts !== undefined && counts.ok + counts.changed + counts.failed + counts.unreachable === 0;
  return noneCounted || (hostCount > 0 && missedHosts.length === hostCount && extraHosts.length === 0);
}

function headline(run: RunSummary, outcome: Outcome, v: Voice): string {
  const job =
    v.say('Job', 'Задание') +
    (run.job ? ` ${run.job.id}` : '') +
    (run.checkMode ? v.say(' (a dry run)', ' (пробный запуск)') : '');
  switch (outcome.status) {
    case 'successful':
      if (ranNowhere(run, outcome)) return v.say(`⚠️ ${job} ran on no hosts`, `⚠️ ${job} не затронуло ни одного хоста`);
      return outcome.missedHosts.length > 0 && !outcome.incomplete
        ? v.say(
            `⚠️ ${job} was successful, but on fewer hosts than shown`,
            `⚠️ ${job} выполнено успешно, но не на всех хостах`,
          )
        : v.say(`✅ ${job} was successful`, `✅ ${job} выполнено успешно`);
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

function cancellation(status: Outcome['status'], cause: CancelCause | undefined, v: Voice): Text {
  if (status !== 'canceled') {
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

function caveats(run: RunSummary, outcome: Outcome, v: Voice): Text[] {
  const { status, missedHosts, extraHosts, incomplete } = outcome;
  return [
    status === 'successful' &&
      ranNowhere(run, outcome) &&
      v.say(
        "AWX calls that successful, but nothing was done. Check the playbook's hosts line against the inventory.",
        'AWX считает это успехом, но ничего не сделано. Сверьте строку hosts в плейбуке с инвентарём.',
      ),
    missedHosts.length > 0 &&
      t`${v.say('No results for', 'Нет результатов по хостам')} (${missedHosts.length}): ${v.names(missedHosts)}`,
    extraHosts.length > 0 &&
      t`⚠️ ${v.say('It also ran on hosts that were not on the card', 'Затронуты и хосты, которых не было в карточке')}: ${v.names(extraHosts)}`,
    incomplete &&
      v.say('⚠️ The results are incomplete. Check the job in AWX.', '⚠️ Результаты неполные. Проверьте задание в AWX.'),
    status === 'deleted' &&
      v.say('Check the hosts before you ask again.', 'Проверьте хосты, прежде чем повторять запрос.'),
  ];
}

function dryRunChanges({ changes, counts, incomplete }: Outcome, v: Voice): Text {
  if (changes.length > 0) {
    return lines(
      v.say('A real run would change:', 'Настоящий запуск изменит:'),
      v.rows(changes, 10, (change) => taskLine(change, 80)),
    );
  }
  return (
    counts?.changed === 0 &&
    !incomplete &&
    v.say('The dry run found nothing to change.', 'Проверка не нашла, что менять.')
  );
}

function taskLine({ host, task, message }: TaskResult, longestMessage: number): Text {
  return joined([host && code(host, 100), task && code(task, 120), message && code(message, longestMessage)], ' · ');
}
