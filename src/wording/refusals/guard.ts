import type { HostHolder } from '../../domain/request/refusal.js';
import { MINUTE } from '../../lib/time.js';
import { AWX_TROUBLES, pauseScope } from '../terms.js';
import { code, joined, lines, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import { mismatchText } from './mismatch.js';
import type { ReasonAndRemedy, RefusalOf } from './types.js';

type GuardRefusal = RefusalOf<
  | 'production_host'
  | 'no_hosts'
  | 'too_many_hosts'
  | 'rate_limited'
  | 'frozen'
  | 'paused'
  | 'hosts_busy'
  | 'not_promoted'
  | 'not_approved'
  | 'template_mismatch'
  | 'plan_changed'
  | 'awx_unavailable'
>;

/** Refusals because of how things stand now. */
export function explainGuard(refusal: GuardRefusal, v: Voice): ReasonAndRemedy {
  switch (refusal.code) {
    case 'production_host':
      return [
        t`${v.say('These hosts are production', 'Эти хосты относятся к продакшену')}: ${v.names(refusal.hosts)}.`,
        v.say('Leave them out, or ask for production itself.', 'Исключите их или запросите запуск в самом продакшене.'),
      ];
    case 'no_hosts': {
      const where = [code(refusal.inventory), refusal.groups.length > 0 && t` (${v.names(refusal.groups)})`];
      return [
        v.say(t`No enabled host is left to run on in ${where}.`, t`В инвентаре ${where} не нашлось включённых хостов.`),
        v.say(
          'Choose other hosts, or check the inventory in AWX.',
          'Выберите другие хосты или проверьте инвентарь в AWX.',
        ),
      ];
    }
    case 'too_many_hosts':
      return [
        v.say(
          `That is ${v.count(refusal.count, 'host')}, and one run may take ${refusal.max}.`,
          `Это ${v.count(refusal.count, 'host')}, а за один запуск можно не больше ${refusal.max}.`,
        ),
        v.say('Name fewer hosts, and run it in parts.', 'Назовите меньше хостов и запустите по частям.'),
      ];
    case 'rate_limited': {
      const [runs, window] = [v.count(refusal.limit, 'run'), v.duration(refusal.windowMs)];
      return [
        v.say(`You have reached the limit of ${runs} in ${window}.`, `Вы исчерпали лимит: ${runs} за ${window}.`),
        askAgainAt(refusal.retryAt, v),
      ];
    }
    case 'frozen':
      return [
        t`${v.say('A change freeze is in force', 'Действует запрет на изменения')}: ${code(refusal.reason)}.`,
        askAgainAt(refusal.until, v),
      ];
    case 'paused': {
      const [by, scope] = [code(refusal.by), pauseScope(refusal.environment, v)];
      return [
        v.say(t`${by} has paused launches ${scope}.`, t`Запуски ${scope} приостановлены: ${by}.`),
        t`${v.say('Ask again once someone lifts the pause with', 'Повторите запрос, когда паузу снимут командой')} ${code('/resume')}.`,
      ];
    }
    case 'hosts_busy':
      return [
        lines(
          v.say('Another run holds these hosts:', 'Хосты заняты другим запуском:'),
          v.rows(refusal.holders, 5, (holder) => holderLine(holder, v)),
        ),
        v.say('Ask again when it ends, or choose other hosts.', 'Дождитесь его окончания или выберите другие хосты.'),
      ];
    case 'not_promoted':
      return [
        v.say(
          t`This playbook has not yet passed in ${code(refusal.from)} with these variables.`,
          t`Этот плейбук с такими переменными ещё не прошёл в окружении ${code(refusal.from)}.`,
        ),
        v.say('Run it there first, and not as a dry run.', 'Сначала запустите его там, и не в режиме проверки.'),
      ];
    case 'not_approved': {
      const needed = v.count(refusal.needed, 'approval');
      return [
        v.say(`This run needs ${needed} from other people.`, `Для запуска нужно ${needed} от коллег.`),
        v.say(
          'Ask again when an approver can answer. Each must have written to me privately once.',
          'Повторите запрос, когда одобряющие будут на связи. Каждый из них должен хоть раз написать мне лично.',
        ),
      ];
    }
    case 'template_mismatch':
      return [
        v.say(
          t`AWX would not run the template ${code(refusal.template)} as asked.`,
          t`AWX не выполнит шаблон ${code(refusal.template)} так, как запрошено.`,
        ),
        lines(
          v.say('Pass this on to the platform team:', 'Передайте платформенной команде:'),
          v.rows(refusal.problems, 8, (problem) => mismatchText(problem, v)),
        ),
      ];
    case 'plan_changed':
      return [
        v.say(
          'The hosts, the template or the rules have changed since the plan was shown.',
          'С момента показа плана изменились хосты, шаблон или правила.',
        ),
        v.say('Read the new card, or ask again.', 'Прочитайте новую карточку или повторите запрос.'),
      ];
    case 'awx_unavailable':
      return [
        AWX_TROUBLES[refusal.why][v.language],
        refusal.why === 'down'
          ? v.say('Ask again in a few minutes.', 'Повторите запрос через несколько минут.')
          : t`${v.say('Ask the platform team to run', 'Попросите платформенную команду выполнить')} ${code('interlock doctor')}.`,
      ];
  }
}

/** Rounded up: at the minute shown, the wait is over. */
function askAgainAt(at: number, v: Voice): Text {
  const time = v.time(Math.ceil(at / MINUTE) * MINUTE);
  return v.say(`Ask again from ${time}.`, `Повторить запрос можно с ${time}.`);
}

function holderLine({ person, playbook, jobId, requestId, hosts }: HostHolder, v: Voice): Text {
  const job = jobId !== undefined && t`${v.say('job', 'задание')} ${jobId}`;
  const request = t`${v.say('request', 'запрос')} ${code(requestId)}`;
  return t`${joined([code(person), code(playbook), job, request], ', ')}: ${v.names(hosts)}`;
}
