import type { HostHolder } from '../../domain/request/refusal.js';
import { MINUTE } from '../../lib/time.js';
import { AWX_TROUBLES, pauseScope } from '../terms.js';
import { code, command, joined, lines, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import { mismatchText } from './mismatch.js';
import { explainNotPromoted } from './promotion.js';
import type { Explanations } from './types.js';

/** Refusals because of how things stand now. */
export const GUARD_REFUSALS = {
  production_host: ({ hosts, more }, v) => [
    t`${v.say('These hosts are production', 'Эти хосты относятся к продакшену')}: ${v.names(hosts, more)}.`,
    v.say('Leave them out, or ask for production itself.', 'Исключите их или запросите запуск в самом продакшене.'),
  ],
  no_hosts({ inventory, groups }, v) {
    const where = [code(inventory), groups.length > 0 && t` (${v.names(groups)})`];
    return [
      v.say(t`No enabled host is left to run on in ${where}.`, t`В инвентаре ${where} не нашлось включённых хостов.`),
      v.say(
        'Choose other hosts, or check the inventory in AWX.',
        'Выберите другие хосты или проверьте инвентарь в AWX.',
      ),
    ];
  },
  too_many_hosts: ({ count, max, longNames }, v) => [
    longNames
      ? v.say(
          `The names of ${v.count(count, 'host')} exceed the 128 KiB that AWX can pass to Ansible. ${max} of them fit.`,
          `Это ${v.count(count, 'host')}, и их имена длиннее 128 КиБ, которые AWX может передать Ansible. Помещается ${max}.`,
        )
      : v.say(
          `That is ${v.count(count, 'host')}, and one run may take ${max}.`,
          `Это ${v.count(count, 'host')}, а за один запуск можно не больше ${max}.`,
        ),
    v.say('Name fewer hosts, and run it in parts.', 'Назовите меньше хостов и запустите по частям.'),
  ],
  rate_limited({ limit, windowMs, retryAt }, v) {
    const [runs, window] = [v.count(limit, 'run'), v.duration(windowMs)];
    return [
      v.say(`You have reached the limit of ${runs} in ${window}.`, `Вы исчерпали лимит: ${runs} за ${window}.`),
      askAgainAt(retryAt, v),
    ];
  },
  frozen: ({ reason, until }, v) => [
    t`${v.say('A change freeze is in force', 'Действует запрет на изменения')}: ${code(reason)}.`,
    askAgainAt(until, v),
  ],
  paused(refusal, v) {
    const [by, scope] = [code(refusal.by), pauseScope(refusal.environment, v)];
    return [
      refusal.gone
        ? v.say(
            t`${by} has paused launches ${scope}. That name has left the rulebook, so the pause holds everywhere.`,
            t`Запуски ${scope} приостановлены: ${by}. Этого имени больше нет в правилах, поэтому пауза действует везде.`,
          )
        : v.say(t`${by} has paused launches ${scope}.`, t`Запуски ${scope} приостановлены: ${by}.`),
      t`${v.say('Ask again once someone lifts the pause with', 'Повторите запрос, когда паузу снимут командой')} ${command('/resume')}.`,
    ];
  },
  hosts_busy: ({ holders }, v) => [
    lines(
      v.say('Another run holds these hosts:', 'Хосты заняты другим запуском:'),
      v.rows(holders, 5, (holder) => holderLine(holder, v)),
    ),
    v.say('Ask again when it ends, or choose other hosts.', 'Дождитесь его окончания или выберите другие хосты.'),
  ],
  not_promoted: explainNotPromoted,
  not_approved({ needed }, v) {
    const approvals = v.count(needed, 'approval');
    return [
      v.say(`This run needs ${approvals} from other people.`, `Для запуска нужно ${approvals} от коллег.`),
      v.say(
        'Ask again when an approver can answer. Each must have written to me privately once.',
        'Повторите запрос, когда одобряющие будут на связи. Каждый из них должен хоть раз написать мне лично.',
      ),
    ];
  },
  too_few_approvers({ needed, approvers, roles }, v) {
    const [approvals, who] = [v.count(needed, 'approval'), v.names(approvers)];
    return [
      approvers.length === 0
        ? v.say(
            t`This run needs ${approvals}, and nobody else may approve it.`,
            t`Для запуска нужно ${approvals}, а одобрить его больше некому.`,
          )
        : v.say(
            t`This run needs ${approvals} from different people, and only ${who} may approve it.`,
            t`Для запуска нужно ${approvals} от разных людей, а одобрить его могут только: ${who}.`,
          ),
      roles.length === 0
        ? v.say(
            t`Ask the platform team to name roles under ${code('approvers')}.`,
            t`Попросите платформенную команду указать роли в ${code('approvers')}.`,
          )
        : v.say(
            t`Ask the platform team for more people with the right ${code('approve')} and one of these roles: ${v.names(roles)}.`,
            t`Попросите платформенную команду дать кому-то ещё право ${code('approve')} и одну из ролей: ${v.names(roles)}.`,
          ),
    ];
  },
  not_an_approver: ({ environment, roles }, v) => [
    v.say(
      t`You may not approve or refuse this run on ${code(environment)}.`,
      t`Вы не можете одобрить или отклонить этот запуск в ${code(environment)}.`,
    ),
    roles.length === 0
      ? v.say(
          t`Ask the platform team to name roles under ${code('approvers')}.`,
          t`Попросите платформенную команду указать роли в ${code('approvers')}.`,
        )
      : v.say(
          t`Leave it to someone with one of these roles: ${v.names(roles)}.`,
          t`Это может сделать человек с одной из ролей: ${v.names(roles)}.`,
        ),
  ],
  template_mismatch: ({ template, problems }, v) => [
    v.say(
      t`AWX would not run the template ${code(template)} as asked.`,
      t`AWX не выполнит шаблон ${code(template)} так, как запрошено.`,
    ),
    lines(
      v.say('Pass this on to the platform team:', 'Передайте платформенной команде:'),
      v.rows(problems, 8, (problem) => mismatchText(problem, v)),
    ),
  ],
  rulebook_contested: ({ version }, v) => [
    v.say(
      `The bot was started with the earlier version ${version} of the rules, which does not allow this very run.`,
      `Бот запускали с прежней версией правил (${version}), а она не разрешает именно такой запуск.`,
    ),
    v.say(
      t`Ask an operator to run ${code('interlock reload')} with the files that are meant.`,
      t`Попросите оператора выполнить ${code('interlock reload')} с нужными файлами.`,
    ),
  ],
  plan_changed: (_, v) => [
    v.say(
      'The hosts, the template or the rules have changed since the plan was shown.',
      'С момента показа плана изменились хосты, шаблон или правила.',
    ),
    v.say('Read the new card, or ask again.', 'Прочитайте новую карточку или повторите запрос.'),
  ],
  awx_unavailable: ({ why }, v) => [
    AWX_TROUBLES[why][v.language],
    why === 'down'
      ? v.say('Ask again in a few minutes.', 'Повторите запрос через несколько минут.')
      : t`${v.say('Ask the platform team to run', 'Попросите платформенную команду выполнить')} ${code('interlock doctor')}.`,
  ],
} satisfies Partial<Explanations>;

/** Rounded up: at the minute shown, the wait is over. */
function askAgainAt(at: number, v: Voice): Text {
  const time = v.time(Math.ceil(at / MINUTE) * MINUTE);
  return v.say(`Ask again from ${time}.`, `Повторить запрос можно с ${time}.`);
}

function holderLine({ person, playbook, jobId, requestId, hosts, chat }: HostHolder, v: Voice): Text {
  if (!v.mayShowRunFrom(chat))
    return t`${v.say('a run that was not asked for here', 'запуск, который запрашивали не здесь')}: ${v.names(hosts)}`;
  const job = jobId !== undefined && t`${v.say('job', 'задание')} ${jobId}`;
  const request = t`${v.say('request', 'запрос')} ${code(requestId)}`;
  return t`${joined([code(person), code(playbook), job, request], ', ')}: ${v.names(hosts)}`;
}
