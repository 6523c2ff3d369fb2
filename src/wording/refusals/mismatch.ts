import type { LaunchField, Mismatch } from '../../domain/request/refusal.js';
import { code, t, type Text } from '../text/spans.js';
import type { Voice } from '../text/voice.js';

/** As AWX's template form labels them. */
const FIELD_LABELS: Record<LaunchField, string> = {
  inventory: 'Inventory',
  limit: 'Limit',
  job_type: 'Job Type',
  job_tags: 'Job Tags',
  skip_tags: 'Skip Tags',
  scm_branch: 'Source Control Branch',
};

/** What is wrong with a template, and the setting that mends it. */
export function mismatchText(problem: Mismatch, v: Voice): Text {
  switch (problem.kind) {
    case 'template_missing':
      return v.say(
        "AWX shows the bot no such template. Check its name in the catalog, and the bot's Execute role on it.",
        'Бот не видит такого шаблона в AWX. Проверьте имя в каталоге и роль Execute у бота.',
      );
    case 'limit_matches_nothing':
      return v.say(
        t`The playbook has no targets, and the inventory ${code(problem.inventory)} lists none of its ${code('also_limit')} hosts, so Ansible would fail the job. Add them to the inventory, even ${code('localhost')}, or give the playbook a target.`,
        t`У плейбука нет целей, а в инвентаре ${code(problem.inventory)} нет ни одного хоста из его ${code('also_limit')}, поэтому Ansible завершит задание ошибкой. Добавьте их в инвентарь, даже ${code('localhost')}, или задайте плейбуку цель.`,
      );
    case 'template_ambiguous':
      return v.say(
        'Several templates have this name. Rename one, or set CONTROLLER_ORGANIZATION.',
        'Шаблонов с таким именем несколько. Переименуйте лишние или задайте CONTROLLER_ORGANIZATION.',
      );
    case 'workflow':
      return v.say(
        'It is a workflow, whose hosts cannot be shown beforehand. Name a job template in the catalog.',
        'Это workflow: его хосты нельзя показать заранее. Укажите в каталоге шаблон задания.',
      );
    case 'cannot_start':
      return v.say(
        'The bot may not start it. Give the bot Execute on it, and check that it has a project.',
        'Бот не может его запустить. Выдайте боту роль Execute и проверьте, что у шаблона есть проект.',
      );
    case 'sliced':
      return v.say(
        'It splits into several jobs. Set Job Slicing to 1.',
        'Он делится на несколько заданий. Поставьте Job Slicing в 1.',
      );
    case 'needs_passwords':
      return v.say(
        'Its credential asks for a password at launch. Store the password in the credential.',
        'Его учётные данные спрашивают пароль при запуске. Сохраните пароль в AWX.',
      );
    case 'inventory_missing':
      return v.say(
        t`AWX shows the bot no inventory ${code(problem.inventory)}. Check its name, and the bot's Use role on it.`,
        t`Бот не видит инвентарь ${code(problem.inventory)}. Проверьте имя и роль Use у бота.`,
      );
    case 'inventory_ambiguous':
      return v.say(
        t`Several inventories are named ${code(problem.inventory)}. Rename one, or set CONTROLLER_ORGANIZATION.`,
        t`Инвентарей с именем ${code(problem.inventory)} несколько. Переименуйте лишние или задайте CONTROLLER_ORGANIZATION.`,
      );
    case 'inventory_not_usable':
      return v.say(
        t`The bot may not use the inventory ${code(problem.inventory)}. Give the bot Use on it.`,
        t`Боту нельзя использовать инвентарь ${code(problem.inventory)}. Выдайте ему роль Use.`,
      );
    case 'production_unread':
      return v.say(
        t`The bot cannot read the production inventory ${code(problem.inventory)}, so it cannot tell whether these hosts are production. Give the bot Read on it, and check that exactly one inventory has this name.`,
        t`Бот не может прочитать инвентарь продакшена ${code(problem.inventory)} и не знает, относятся ли к нему эти хосты. Выдайте боту роль Read на него и проверьте, что инвентарь с таким именем ровно один.`,
      );
    case 'field_ignored':
      return v.say(
        t`AWX would ignore ${code(problem.field)}. Turn on "Prompt on launch" for ${FIELD_LABELS[problem.field]}.`,
        t`AWX проигнорирует ${code(problem.field)}. Включите «Prompt on launch» для поля ${FIELD_LABELS[problem.field]}.`,
      );
    case 'var_ignored':
      return v.say(
        t`AWX would ignore the variable ${code(problem.name)}. Add it to the survey, or turn on "Prompt on launch" for Variables.`,
        t`AWX проигнорирует переменную ${code(problem.name)}. Добавьте её в опрос (survey) или включите «Prompt on launch» для Variables.`,
      );
    case 'survey_needs':
      return v.say(
        t`The survey requires ${code(problem.name)}. Declare it in the catalog, or make the question optional.`,
        t`Опрос (survey) требует ${code(problem.name)}. Объявите переменную в каталоге или сделайте вопрос необязательным.`,
      );
    case 'survey_refuses':
      return v.say(
        t`The survey refuses this value of ${code(problem.name)}. Make the survey and the catalog agree.`,
        t`Опрос (survey) не принимает такое значение ${code(problem.name)}. Согласуйте опрос с каталогом.`,
      );
  }
}
