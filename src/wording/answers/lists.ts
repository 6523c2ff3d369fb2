// Answers that list runs or requests: /status, /history, /cancel and /audit.
import type { Message } from '../../domain/chat/channel.js';
import type { AuditLine, Notice } from '../../domain/chat/notice.js';
import type { RunSummary } from '../../domain/run/summary.js';
import { jobLine, pauseLines, requestLine, runSummary, STATES } from '../terms.js';
import { messagesOf } from '../text/messages.js';
import { bold, button, code, joined, lines, paragraphs, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const MOST_ROWS = 20;

export function statusText({ runs, more, pauses }: Extract<Notice, { kind: 'status' }>, v: Voice): Text {
  return paragraphs(
    pauseLines(pauses, v),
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
    joined([STATES[run.state][v.language], v.time(when), code(run.person), requestLine(run.requestId, v)], ' · '),
    run.job && jobLine(run.job, v),
  );
}

export function auditText(entries: readonly AuditLine[], v: Voice): Text {
  if (entries.length === 0) return v.say('The audit log has no requests yet.', 'В журнале аудита пока нет запросов.');
  return lines(
    bold(v.say('The latest requests', 'Последние запросы')),
    v.rows(entries, MOST_ROWS, ({ at, requestId, person, playbook, environment, verdict, reasons, outcome }) => {
      const facts = [person, playbook, environment, verdict, reasons.join(', '), outcome].filter(Boolean);
      return t`${v.time(at)} ${code(requestId)}\n${code(facts.join(' · '), 300)}`;
    }),
  );
}
