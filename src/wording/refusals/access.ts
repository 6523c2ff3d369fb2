import { telegramIds } from '../terms.js';
import { code, sentences, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';
import type { ReasonAndRemedy, RefusalOf } from './types.js';

type AccessRefusal = RefusalOf<
  | 'unknown_user'
  | 'chat_not_allowed'
  | 'access_expired'
  | 'right_missing'
  | 'playbook_not_allowed'
  | 'awx_role_missing'
  | 'environment_forbidden'
>;

/** Refusals because of who asks. */
export function explainAccess(refusal: AccessRefusal, v: Voice): ReasonAndRemedy {
  switch (refusal.code) {
    case 'unknown_user':
      return [
        v.say('You are not on the list of people who may use this bot.', 'Вас нет в списке пользователей этого бота.'),
        sentences(
          v.say('Ask the platform team to add you.', 'Попросите платформенную команду добавить вас.'),
          telegramIds(refusal, v),
        ),
      ];
    case 'chat_not_allowed':
      return [
        v.say('This chat is not on the list of allowed chats.', 'Этого чата нет в списке разрешённых.'),
        sentences(
          v.say(
            'Write to me privately, or ask the platform team to add it.',
            'Напишите мне лично или попросите платформенную команду добавить его.',
          ),
          telegramIds(refusal, v),
        ),
      ];
    case 'access_expired':
      return [
        v.say(`Your access ended at ${v.time(refusal.since)}.`, `Ваш доступ истёк ${v.time(refusal.since)}.`),
        v.say('Ask the platform team to extend it.', 'Попросите платформенную команду продлить его.'),
      ];
    case 'right_missing':
      return [
        v.say(t`This needs the right ${code(refusal.right)}.`, t`Для этого нужно право ${code(refusal.right)}.`),
        v.say('Ask someone who has it. /whoami shows yours.', 'Попросите того, у кого оно есть. Ваши права: /whoami'),
      ];
    case 'playbook_not_allowed':
      return [
        v.say(
          t`Your roles may not run ${code(refusal.playbook)}.`,
          t`Вашим ролям нельзя запускать ${code(refusal.playbook)}.`,
        ),
        sentences(
          askForRole(refusal.roles, v),
          v.say('/playbooks shows what you may run.', 'Что доступно вам: /playbooks'),
        ),
      ];
    case 'environment_forbidden':
      return [
        v.say(
          t`Your roles may not run this in ${code(refusal.environment)}.`,
          t`Вашим ролям нельзя запускать это в окружении ${code(refusal.environment)}.`,
        ),
        sentences(
          askForRole(refusal.roles, v),
          refusal.allowed.length > 0 && t`${v.say('Open to you', 'Вам доступны')}: ${v.names(refusal.allowed)}.`,
        ),
      ];
    case 'awx_role_missing':
      return explainAwxRole(refusal, v);
  }
}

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
