// The answer to /audit.
import type { AuditLine } from '../../domain/chat/notice.js';
import { explainLogged } from '../refusals/logged.js';
import type { NoticeOf } from '../terms.js';
import { bold, code, lines, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

const MOST_ROWS = 20;

export function auditText({ lines: entries, about, near }: NoticeOf<'audit'>, v: Voice): Text {
  const name = about !== undefined && code(about);
  if (near)
    return sentences(
      v.say(
        t`${name} is not the name of one person, playbook, environment or host in the log.`,
        t`${name} не указывает в журнале на одного человека, плейбук, окружение или хост.`,
      ),
      near.length > 0 && t`${v.say('The nearest', 'Похожие')}: ${v.names(near)}.`,
    );
  if (entries.length === 0)
    return name
      ? v.say(t`The audit log has nothing for ${name}.`, t`В журнале аудита нет записей для ${name}.`)
      : v.say('The audit log has no requests yet.', 'В журнале аудита пока нет запросов.');
  return lines(
    [bold(v.say('The latest requests', 'Последние запросы')), name && t`: ${name}`],
    v.rows(entries, MOST_ROWS, (entry) => entryText(entry, v)),
  );
}

function entryText(entry: AuditLine, v: Voice): Text {
  const { at, requestId, person, act, playbook, environment, verdict, reasons, outcome, refusals = [], reason } = entry;
  const isPause = act !== undefined && verdict === 'none';
  const mode = entry.checkMode && v.say('dry run', 'пробный запуск');
  const facts = [person, act, playbook, environment, mode, !isPause && verdict, reasons.join(', '), outcome].filter(
    Boolean,
  );
  return lines(
    t`${v.time(at)} ${code(requestId)}`,
    code(facts.join(' · '), 300),
    sentences(...explainLogged({ reasons, refusals }, v)),
    reason !== undefined && t`${v.say('Reason', 'Причина')}: ${code(reason)}`,
  );
}
