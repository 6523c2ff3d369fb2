import type { Notice } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import type { RunState } from '../../domain/run/run.js';
import { AWX_TROUBLES } from '../terms.js';
import { code, command, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

/** The notices that tell how one run is getting on. */
type Progress = Exclude<Extract<Notice, { run: { hostCount: number } }>, { kind: 'outcome' }>;

export function progressText(notice: Progress, v: Voice): Text {
  const nothingLaunched = v.say('Nothing was launched.', 'Ничего не запущено.');
  switch (notice.kind) {
    case 'awaiting_approval': {
      const [needed, asked, until] = [v.count(notice.needed, 'approval'), v.names(notice.asked), v.time(notice.until)];
      return v.say(
        t`⏳ Waiting for ${needed} until ${until}. I am asking ${asked}.`,
        t`⏳ Жду ${needed} до ${until}. Спрашиваю: ${asked}.`,
      );
    }
    case 'approvers_unreached':
      return sentences(
        notice.left.length === 0
          ? v.say('⚠️ No approver could be reached.', '⚠️ Не удалось связаться ни с кем из одобряющих.')
          : v.say(
              t`⚠️ This needs ${v.count(notice.needed, 'approval')}, but I could reach only ${v.names(notice.left)}.`,
              t`⚠️ Нужно ${v.count(notice.needed, 'approval')}, а связаться удалось только с ${v.names(notice.left)}.`,
            ),
        v.say(
          'Ask them to open a private chat with me, then send the request again.',
          'Попросите их написать мне лично и повторите запрос.',
        ),
      );
    case 'approved':
      return sentences(
        t`👍 ${v.say('Approved by', 'Получено одобрение от')} ${code(notice.by)}.`,
        notice.stillNeeded > 0 && `${v.say('Still needed:', 'Нужно ещё')} ${v.count(notice.stillNeeded, 'approval')}.`,
      );
    case 'approval_refused':
      return sentences(
        v.say(t`⛔ ${code(notice.by)} refused this run`, t`⛔ Запуск отклонён: ${code(notice.by)}`),
        t`(${code('not_approved')}).`,
        notice.reason && t`${v.say('Reason', 'Причина')}: ${code(notice.reason, LIMITS.messageLength)}.`,
        nothingLaunched,
      );
    case 'reason_wanted':
      return v.say(
        'You refused this run. To tell the requester why, reply to this message.',
        'Вы отклонили запуск. Чтобы передать автору причину, ответьте на это сообщение.',
      );
    case 'scheduled':
      return sentences(
        v.say(`⏰ Scheduled for ${v.time(notice.at)}.`, `⏰ Запланировано на ${v.time(notice.at)}.`),
        notice.remind
          ? v.say('I will then show you a fresh card.', 'В это время я пришлю новую карточку.')
          : v.say('It will launch then, if the rules still allow it.', 'Запущу в это время, если правила позволят.'),
        t`${v.say('To drop it', 'Отменить')}: ${command(`/cancel ${notice.run.requestId}`)}`,
      );
    case 'withdrawn':
      return sentences(t`${v.say('Cancelled by', 'Запрос отменён:')} ${code(notice.by)}.`, nothingLaunched);
    case 'expired':
      return sentences(
        expiry(notice.waitingIn, v),
        nothingLaunched,
        v.say('Ask again if you still need it.', 'Повторите запрос, если он ещё нужен.'),
      );
    case 'awx_outage':
      return sentences(
        `⚠️ ${AWX_TROUBLES[notice.why][v.language]}`,
        notice.until === undefined
          ? v.say(
              'The job may still be running. I keep watching, and will report how it ends.',
              'Задание, возможно, ещё идёт. Я слежу за ним и сообщу итог.',
            )
          : v.say(
              `Nothing is launched yet. I will keep trying until ${v.time(notice.until)}.`,
              `Пока ничего не запущено. Буду пробовать до ${v.time(notice.until)}.`,
            ),
      );
    case 'not_launched':
      return sentences(
        t`❌ ${v.say('The job was not launched', 'Задание не запущено')}: ${code(notice.why, 1000)}.`,
        v.say(
          'Ask again; if it repeats, tell the platform team.',
          'Повторите запрос; если не поможет, сообщите платформенной команде.',
        ),
      );
    case 'launch_lost':
      return v.say(
        "⚠️ AWX's reply to the launch was lost, so the job may have started. I am looking for it, and will not launch it twice.",
        '⚠️ Ответ AWX на запуск потерялся, так что задание могло стартовать. Я ищу его и второй раз запускать не буду.',
      );
    case 'launch_unknown':
      return sentences(
        v.say(
          '⚠️ It is unknown whether this job ran: I cannot find it in AWX, and will not launch it twice. Check AWX before you ask again.',
          '⚠️ Неизвестно, выполнялось ли задание: в AWX я его не нашёл и второй раз запускать не буду. Проверьте AWX, прежде чем повторять запрос.',
        ),
        howToSettle(notice.run.requestId, v),
      );
    case 'launch_found':
      return v.say('I found the job in AWX, and will report how it ends.', 'Я нашёл задание в AWX и сообщу его итог.');
    case 'settled':
      return v.say(
        t`${code(notice.by)} has settled this run, and its hosts are free.`,
        t`Запуск закрыт вручную (${code(notice.by)}), его хосты свободны.`,
      );
    case 'cancel_refused':
      return v.say(
        '⚠️ AWX refuses to cancel the job, and it goes on. Ask an AWX administrator to cancel it there.',
        '⚠️ AWX не даёт отменить задание, и оно продолжается. Попросите администратора AWX отменить его там.',
      );
    case 'cancel_asked':
      return v.say(
        'I am asking AWX to cancel the job, and will report how it ends.',
        'Прошу AWX отменить задание и сообщу, чем оно закончится.',
      );
  }
}

export function howToSettle(requestId: string, v: Voice): Text {
  const [held, command] = [v.duration(LIMITS.unknownHoldsHostsMs), code(`interlock runs settle ${requestId}`)];
  return v.say(
    t`Its hosts stay locked for ${held}, or until an operator runs ${command}.`,
    t`Хосты заняты на ${held} или пока оператор не выполнит ${command}.`,
  );
}

function expiry(waitingIn: RunState, v: Voice): Text {
  switch (waitingIn) {
    case 'awaiting_confirmation':
      return v.say('⌛ The card expired with no answer.', '⌛ Срок карточки истёк без ответа.');
    case 'awaiting_approval':
      return v.say('⌛ The request expired before it was approved.', '⌛ Срок запроса истёк, одобрение не получено.');
    default:
      return v.say(
        '⌛ The request expired: it could not start in time.',
        '⌛ Срок запроса истёк: вовремя стартовать не удалось.',
      );
  }
}
