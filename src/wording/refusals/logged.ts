// Refusals as a reviewer reads them in the audit log.
import { REFUSING_REMARKS } from '../../domain/audit/refusals.js';
import type { ReasonCode, Refusal } from '../../domain/request/refusal.js';
import { REMARKS } from '../answers/remarks.js';
import { plainText, sentences, spansOf, t, type Text } from '../text/spans.js';
import { Voice } from '../text/voice.js';
import { explain } from './refusal.js';

/** For an event that has only its codes. */
const IN_GENERAL: Record<ReasonCode, readonly [english: string, russian: string]> = {
  unknown_user: ['The sender is not in the rulebook.', 'Отправителя нет в правилах.'],
  chat_not_allowed: ['The group is not in the rulebook.', 'Группы нет в правилах.'],
  access_expired: ['Their access had ended.', 'Срок доступа истёк.'],
  right_missing: ['Their roles lack the right that this needs.', 'У ролей нет нужного права.'],
  unknown_playbook: ['The catalog has no such playbook.', 'В каталоге нет такого плейбука.'],
  playbook_not_allowed: ['Their roles may not run this playbook.', 'Ролям нельзя запускать этот плейбук.'],
  awx_role_missing: ['Their AWX user was not shown to hold Execute.', 'Роль Execute в AWX не подтверждена.'],
  unknown_environment: ['There is no such environment.', 'Такого окружения нет.'],
  environment_not_allowed: ['The playbook does not run there.', 'Плейбук там не запускается.'],
  environment_forbidden: ['Their roles may not run this there.', 'Ролям нельзя запускать это в этом окружении.'],
  target_not_allowed: ['The playbook may not run on what was named.', 'На названных хостах плейбук запускать нельзя.'],
  production_host: ['A host also belongs to production.', 'Хост относится и к продакшену.'],
  no_hosts: ['No enabled host was left to run on.', 'Не осталось ни одного включённого хоста.'],
  too_many_hosts: ['It had more hosts than one run may.', 'Слишком много хостов для одного запуска.'],
  unknown_var: ['The playbook has no such variable.', 'У плейбука нет такой переменной.'],
  invalid_var: ["A variable's value is not allowed.", 'Недопустимое значение переменной.'],
  invalid_ticket: ['The ticket is not of the required form.', 'Номер заявки не того вида.'],
  invalid_time: ['It could not be set for that time.', 'На это время запланировать нельзя.'],
  rate_limited: ['They had used up their launches for the time.', 'Лимит запусков был исчерпан.'],
  frozen: ['A change freeze was in force.', 'Действовала заморозка изменений.'],
  paused: ['Launches were paused.', 'Запуски были приостановлены.'],
  hosts_busy: ['Another run held some of the hosts.', 'Часть хостов была занята другим запуском.'],
  not_promoted: ['It had not passed the earlier environment.', 'Не пройдено предыдущее окружение.'],
  not_approved: ['An approver refused, or approvals were lacking.', 'В одобрении отказано, или одобрений не хватило.'],
  too_few_approvers: ['Too few people may approve it.', 'Одобряющих меньше, чем нужно.'],
  not_an_approver: ['None of their roles approves this run.', 'Ни одна из ролей не одобряет этот запуск.'],
  template_mismatch: ['AWX would not have run the plan as shown.', 'AWX выполнил бы не то, что показано.'],
  rulebook_contested: ['Earlier rules, still binding, forbade it.', 'Это запрещали прежние, ещё действующие правила.'],
  plan_changed: ['The plan changed after its card was shown.', 'План изменился после показа карточки.'],
  awx_unavailable: ['AWX could not be read.', 'AWX был недоступен.'],
  outside_token: ["The program's token does not cover it.", 'Токен программы этого не разрешает.'],
  too_many_cards: ["Too many of the program's cards were waiting.", 'Ответа ждало слишком много карточек программы.'],
  incomplete_request: ['A required value was missing.', 'Не хватало обязательного значения.'],
  token_ended: ["The program's token had ended.", 'Токен программы уже не действовал.'],
  no_chat: ['The person has no Telegram id for the card.', 'У человека нет Telegram id для карточки.'],
  secret_in_request: ['An argument looked like a secret.', 'Аргумент был похож на секрет.'],
  key_reused: ['The key had been used for another request.', 'Ключ уже использован для другого запроса.'],
};

export interface LoggedRefusal {
  readonly reasons: readonly string[];
  /** The details behind the codes, where the log has them. */
  readonly refusals: readonly Refusal[];
}

/** For each code, what the person was told, or else what the code means. A code of a later release has no words. */
export function explainLogged({ reasons, refusals }: LoggedRefusal, v: Voice): Text[] {
  return reasons.map((code) => {
    const told = refusals.filter((refusal) => refusal.code === code).map((refusal) => explain(refusal, v)[0]);
    return told.length > 0 ? sentences(...told) : explainCode(code, v);
  });
}

/** The same as English lines that begin with the code, for the console and the command line. */
export function refusalLines(logged: LoggedRefusal, timezone: string): string[] {
  const words = explainLogged(logged, new Voice({ language: 'en', timezone }));
  return logged.reasons.map((code, index) => plainText({ spans: spansOf(t`${code}: ${words[index]}`) }));
}

function explainCode(code: string, v: Voice): Text {
  const remark = REFUSING_REMARKS.find((known) => known === code);
  const words = remark ? REMARKS[remark] : Object.entries(IN_GENERAL).find(([known]) => known === code)?.[1];
  return words && v.say(words[0], words[1]);
}
