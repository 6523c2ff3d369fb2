import type { Run } from '../../domain/run/run.js';
import type { Json } from '../../lib/schema.js';
import { refusalReason } from '../refusals/refusal.js';
import { assignment } from '../terms.js';
import { joined, lines, prose, t, uncutCode, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

export interface CardField {
  readonly label: string;
  readonly value: Text;
}

/** Everything that a yes agrees to, uncut. */
export function cardFields(run: Run, v: Voice): CardField[] {
  const { plan, request, evidence } = run;
  const description = run.description[v.language];
  const quoted = [...new Set([evidence.environment, evidence.hosts])];
  const fields: [english: string, russian: string, value: Text][] = [
    ['Playbook', 'Плейбук', joined([uncutCode(plan.playbook), prose(description)], ' — ')],
    ['Environment', 'Окружение', [plan.production && '🔴 ', uncutCode(plan.environment)]],
    ['Template', 'Шаблон', uncutCode(plan.template.name)],
    [`Hosts (${plan.hosts.length})`, `Хосты (${plan.hosts.length})`, uncutNames(plan.hosts)],
    ['Also runs on', 'Также затронет', uncutNames(plan.alsoLimit)],
    ['Variables', 'Переменные', assignments(plan.vars, v, run.defaulted) || v.say('none', 'нет')],
    ['Set by the catalog', 'Задано каталогом', assignments(plan.fixedVars, v)],
    ['Launch options', 'Параметры запуска', assignments(plan.launch, v)],
    ['Check mode', 'Режим проверки', checkMode(plan.checkMode, v)],
    ['Ticket', 'Тикет', request.ticket && uncutCode(request.ticket)],
    ['When', 'Когда', run.later && v.time(run.later.at)],
    ['Asked by the program', 'Запросила программа', run.program && uncutCode(run.program)],
    [
      'From the words',
      'По словам запроса',
      quoted.some(Boolean) &&
        joined(
          quoted.map((words) => words && uncutCode(words)),
          ', ',
        ),
    ],
    ['Approvals needed', 'Нужно одобрений', run.approvalsNeeded > 0 && run.approvalsNeeded],
    ['🚨 Break-glass reason', '🚨 Причина аварийного обхода', request.breakGlass && uncutCode(request.breakGlass)],
    ['🚨 Break-glass passes', '🚨 Будет обойдено', bullets(run.passed.map((passed) => refusalReason(passed, v)))],
  ];
  return fields
    .filter(([, , value]) => value)
    .map(([english, russian, value]) => ({ label: v.say(english, russian), value }));
}

function uncutNames(names: readonly string[]): Text {
  return names.length > 0 && uncutCode(names.toSorted().join(', '));
}

function bullets(items: readonly Text[]): Text {
  return items.length > 0 && t`\n${lines(...items.map((item) => t`• ${item}`))}`;
}

function assignments(values: Readonly<Record<string, Json>>, v: Voice, defaulted: readonly string[] = []): Text {
  return bullets(
    Object.entries(values).map(([name, value]) => [
      uncutCode(assignment(name, value)),
      defaulted.includes(name) && v.say(' (default)', ' (по умолчанию)'),
    ]),
  );
}

function checkMode(on: boolean, v: Voice): Text {
  return on
    ? v.say(
        'ON, a dry run. Some tasks can still change hosts',
        'ВКЛЮЧЁН, пробный запуск. Часть задач всё же может изменить хосты',
      )
    : v.say('off', 'выключен');
}
