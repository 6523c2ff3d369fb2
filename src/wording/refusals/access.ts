import { telegramIds } from '../terms.js';
import { code, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import type { Explanations, ReasonAndRemedy, RefusalOf } from './types.js';

/** Refusals because of who asks. */
export const ACCESS_REFUSALS = {
  unknown_user: (refusal, v) => [
    v.say('You are not on the list of people who may use this bot.', 'Вас нет в списке пользователей этого бота.'),
    sentences(
      v.say('Ask the platform team to add you.', 'Попросите платформенную команду добавить вас.'),
      telegramIds(refusal, v),
    ),
  ],
  chat_not_allowed: (refusal, v) => [
    v.say('This chat is not on the list of allowed chats.', 'Этого чата нет в списке разрешённых.'),
    sentences(
      v.say(
        'Write to me privately, or ask the platform team to add it.',
        'Напишите мне лично или попросите платформенную команду добавить его.',
      ),
      telegramIds(refusal, v),
    ),
  ],
  access_expired: ({ since }, v) => [
    v.say(`Your access ended at ${v.time(since)}.`, `Ваш доступ истёк ${v.time(since)}.`),
    v.say('Ask the platform team to extend it.', 'Попросите платформенную команду продлить его.'),
  ],
  right_missing: ({ right }, v) => [
    v.say(t`This needs the right ${code(right)}.`, t`Для этого нужно право ${code(right)}.`),
    v.say('Ask someone who has it. /whoami shows yours.', 'Попросите того, у кого оно есть. Ваши права: /whoami'),
  ],
  playbook_not_allowed: ({ playbook, roles }, v) => [
    v.say(t`Your roles may not run ${code(playbook)}.`, t`Вашим ролям нельзя запускать ${code(playbook)}.`),
    sentences(askForRole(roles, v), v.say('/playbooks shows what you may run.', 'Что доступно вам: /playbooks')),
  ],
  environment_forbidden: ({ environment, roles, allowed }, v) => [
    v.say(
      t`Your roles may not run this in ${code(environment)}.`,
      t`Вашим ролям нельзя запускать это в окружении ${code(environment)}.`,
    ),
    sentences(
      askForRole(roles, v),
      allowed.length > 0 && t`${v.say('Open to you', 'Вам доступны')}: ${v.names(allowed)}.`,
    ),
  ],
  awx_role_missing: explainAwxRole,
} satisfies Partial<Explanations>;

function askForRole(roles: readonly string[], v: Voice): Text {
  if (roles.length === 0) return v.say('Ask the platform team.', 'Обратитесь к платформенной команде.');
  return t`${v.say('Ask someone with one of the roles', 'Попросите коллегу с одной из ролей')}: ${v.names(roles)}.`;
}

function explainAwxRole({ why, template }: RefusalOf<'awx_role_missing'>, v: Voice): ReasonAndRemedy {
  switch (why) {
    case 'no_user_name':
      return [
        v.say('The rulebook names no AWX user for you.', 'В правилах не указан ваш пользователь AWX.'),
        v.say(
          t`Ask the platform team to add ${code('awx')} to your entry.`,
          t`Попросите платформенную команду добавить ключ ${code('awx')} в вашу запись.`,
        ),
      ];
    case 'no':
      return [
        v.say(
          t`Your AWX user lacks Execute on ${code(template)}.`,
          t`У вашего пользователя AWX нет роли Execute на ${code(template)}.`,
        ),
        v.say('Ask an AWX administrator for that role.', 'Попросите эту роль у администратора AWX.'),
      ];
    case 'cannot_tell':
      return [
        v.say(
          t`AWX does not tell me whether you hold Execute on ${code(template)}.`,
          t`AWX не сообщает, есть ли у вас роль Execute на ${code(template)}.`,
        ),
        v.say(
          'Ask an AWX administrator to let the bot see your user and its roles.',
          'Попросите администратора AWX открыть боту вашего пользователя и его роли.',
        ),
      ];
  }
}
