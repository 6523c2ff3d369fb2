import type { HostLack } from '../../domain/run/promotion.js';
import { code, lines, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import type { ReasonAndRemedy, RefusalOf } from './types.js';

export function explainNotPromoted(refusal: RefusalOf<'not_promoted'>, v: Voice): ReasonAndRemedy {
  const { lack = { kind: 'never_ran' }, withinMs = 0 } = refusal;
  const [from, window] = [code(refusal.from), v.duration(withinMs)];
  const run =
    refusal.remedy === 'ask'
      ? v.say(
          'You may not run it there. Ask a colleague to run it there first, and not as a dry run.',
          'Вам там запускать нельзя. Попросите коллегу сначала запустить его там, и не в режиме проверки.',
        )
      : v.say('Run it there first, and not as a dry run.', 'Сначала запустите его там, и не в режиме проверки.');
  switch (lack.kind) {
    case 'never_ran':
      return [
        v.say(
          t`This playbook has not yet passed in ${from} with these variables.`,
          t`Этот плейбук с такими переменными ещё не прошёл в окружении ${from}.`,
        ),
        run,
      ];
    case 'too_old':
      return [
        v.say(
          t`It passed in ${from}, but a pass counts for only ${window}.`,
          t`Он прошёл в окружении ${from}, но результат действует только ${window}.`,
        ),
        run,
      ];
    case 'hosts':
      return [
        lines(
          v.say(
            t`With these variables, this playbook has not passed on every host in ${from}:`,
            t`С такими переменными этот плейбук прошёл не на всех хостах в окружении ${from}:`,
          ),
          ...lack.lacks.map(({ why, hosts, more }) => t`• ${lackLabel(why, window, v)}: ${v.names(hosts, more)}`),
        ),
        refusal.remedy ? run : v.say('Ask again when that run ends.', 'Повторите запрос, когда тот запуск закончится.'),
      ];
    case 'unread':
      return [
        v.say(
          t`I cannot read the inventory ${code(lack.inventory)}, so I cannot tell whether this has passed in ${from}.`,
          t`Я не могу прочитать инвентарь ${code(lack.inventory)} и не знаю, прошёл ли этот плейбук в окружении ${from}.`,
        ),
        v.say(
          "Check the bot's Use role on it, and that exactly one inventory has this name.",
          'Проверьте роль Use у бота и то, что инвентарь с таким именем ровно один.',
        ),
      ];
    case 'no_hosts':
      return [
        v.say(
          t`A target has no enabled host in ${from}, so nothing can have passed there.`,
          t`У цели нет включённых хостов в окружении ${from}, так что проверить плейбук там не на чем.`,
        ),
        v.say(
          t`Give it a host in the inventory ${code(lack.inventory)}, and run it there first.`,
          t`Добавьте ей хост в инвентаре ${code(lack.inventory)} и сначала запустите плейбук там.`,
        ),
      ];
  }
}

function lackLabel(why: HostLack['why'], window: string, v: Voice): Text {
  const labels: Record<HostLack['why'], string> = {
    failed: v.say('the latest run failed or did not finish', 'последний запуск упал или не дошёл до конца'),
    partial: v.say(
      'only a partial run, or one with incomplete results',
      'был только частичный запуск или запуск с неполными результатами',
    ),
    too_old: v.say(`too old, passed over ${window} ago`, `результат устарел, он действует ${window}`),
    not_run: v.say('not run', 'не запускался'),
    running: v.say('still running', 'ещё выполняется'),
  };
  return labels[why];
}
