import { LIMITS } from '../../domain/limits.js';
import type { TargetProblem } from '../../domain/request/refusal.js';
import { expectationText } from '../terms.js';
import { code, command, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import type { Explanations, ReasonAndRemedy, RefusalOf } from './types.js';

/** Refusals because of what was asked. */
export const REQUEST_REFUSALS = {
  unknown_playbook: ({ name, nearest }, v) => [
    v.say(t`The catalog has no playbook ${code(name)}.`, t`В каталоге нет плейбука ${code(name)}.`),
    sentences(nearestNames(nearest, v), chooseFrom([], v)),
  ],
  unknown_environment: ({ name, allowed }, v) => [
    v.say(t`There is no environment ${code(name)}.`, t`Окружения ${code(name)} не существует.`),
    chooseFrom(allowed, v),
  ],
  environment_not_allowed: ({ environment, allowed }, v) => [
    v.say(
      t`This playbook does not run in ${code(environment)}.`,
      t`Этот плейбук не запускается в окружении ${code(environment)}.`,
    ),
    chooseFrom(allowed, v),
  ],
  target_not_allowed: ({ why, name, allowed, nearest = [] }, v) => [
    targetProblem(why, code(name), v),
    sentences(nearestNames(nearest, v), chooseFrom(allowed, v)),
  ],
  unknown_var: ({ name, allowed }, v) => [
    v.say(t`This playbook has no variable ${code(name)}.`, t`У этого плейбука нет переменной ${code(name)}.`),
    sentences(
      v.say('Ask again without it.', 'Повторите запрос без неё.'),
      allowed.length > 0 && t`${v.say('It takes', 'Допустимы')}: ${v.names(allowed)}.`,
    ),
  ],
  invalid_var(refusal, v) {
    const wanted = expectationText(refusal.expected, v, refusal.why === 'json_type' || refusal.why === 'comma');
    return [varProblem(refusal, v), t`${v.say('Ask again. It takes', 'Повторите запрос. Ожидается')} ${wanted}.`];
  },
  invalid_ticket: ({ ticket, pattern }, v) => [
    v.say(t`The ticket ${code(ticket)} does not fit here.`, t`Тикет ${code(ticket)} не подходит.`),
    t`${v.say('Name one that matches', 'Укажите тикет по шаблону')} ${code(pattern)}.`,
  ],
  invalid_time: explainTime,
} satisfies Partial<Explanations>;

function varProblem(refusal: RefusalOf<'invalid_var'>, v: Voice): Text {
  const [name, value, type] = [code(refusal.name), code(refusal.value), code(refusal.expected.type)];
  switch (refusal.why) {
    case 'value':
      return v.say(t`${name} cannot be ${value}.`, t`Переменная ${name} не может быть равна ${value}.`);
    case 'repeated':
      return v.say(t`${name} is given more than once.`, t`Переменная ${name} задана несколько раз.`);
    case 'json_type':
      return v.say(
        t`${name} is a ${type}, and ${value} has another JSON type. Put text in quotes: as a number, 1.10 becomes 1.1.`,
        t`Тип переменной ${name} — ${type}, а у ${value} другой тип JSON. Текст берите в кавычки: число 1.10 станет 1.1.`,
      );
    case 'comma':
      return v.say(
        t`An item of ${name} holds a comma: ${value}.`,
        t`В элементе списка ${name} есть запятая: ${value}.`,
      );
  }
}

function nearestNames(names: readonly string[], v: Voice): Text {
  return names.length > 0 && t`${v.say('The nearest', 'Похожие')}: ${v.names(names)}.`;
}

function chooseFrom(allowed: readonly string[], v: Voice): Text {
  if (allowed.length === 0) return v.say('/playbooks shows what you may run.', 'Что доступно вам: /playbooks');
  return t`${v.say('Choose from', 'Выберите из')}: ${v.names(allowed)}.`;
}

function targetProblem(why: TargetProblem, name: Text, v: Voice): Text {
  switch (why) {
    case 'pattern':
      return v.say(
        t`${name} is a pattern, and I take only named targets and hosts.`,
        t`${name} — это маска, а я принимаю только группы и хосты по именам.`,
      );
    case 'other_target':
      return v.say(t`This playbook does not run on ${name}.`, t`Этот плейбук не запускается на ${name}.`);
    case 'unknown_host':
      return v.say(
        t`There is no host ${name} within this playbook's targets.`,
        t`В группах этого плейбука нет хоста ${name}.`,
      );
    case 'ambiguous_host':
      return v.say(t`Several hosts are called ${name}.`, t`Под имя ${name} подходит несколько хостов.`);
    case 'unsafe_host':
      return v.say(
        t`AWX would read the host name ${name} as a pattern or a group. It must be renamed in the inventory.`,
        t`AWX прочтёт имя хоста ${name} как маску или группу. Его нужно переименовать в инвентаре.`,
      );
    case 'always_included':
      return v.say(
        t`This playbook always runs on ${name}, so it cannot be left out.`,
        t`Этот плейбук всегда выполняется на ${name}, исключить его нельзя.`,
      );
    case 'mixed':
      return v.say(
        t`Targets and hosts are named together, and ${name} would be left out. Name only targets, or only hosts.`,
        t`Названы сразу группы и хосты, и ${name} не попадёт в запуск. Укажите либо группы, либо хосты.`,
      );
  }
}

function explainTime({ why }: RefusalOf<'invalid_time'>, v: Voice): ReasonAndRemedy {
  switch (why) {
    case 'past':
      return [
        v.say('That time has passed.', 'Это время уже прошло.'),
        v.say(
          'Name a later time, or none to run it now.',
          'Укажите время позже или уберите его, чтобы запустить сейчас.',
        ),
      ];
    case 'too_far': {
      const ahead = v.duration(LIMITS.scheduleAheadMs);
      return [
        v.say(`A run can be scheduled at most ${ahead} ahead.`, `Планировать можно не дальше чем на ${ahead} вперёд.`),
        v.say('Ask again nearer the time.', 'Повторите запрос ближе к сроку.'),
      ];
    }
    case 'too_many': {
      const most = v.count(LIMITS.scheduledRunsEach, 'run');
      return [
        v.say(`You already have ${most} scheduled.`, `У вас уже запланировано ${most}.`),
        t`${v.say('See /status, and drop one with', 'Посмотрите /status и отмените лишнее:')} ${command('/cancel ID')}.`,
      ];
    }
  }
}
