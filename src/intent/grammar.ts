import { LIGHT_VERBS } from './synonyms.js';
import { fold } from './tokens.js';

/** The small words of both languages, by their job. `_` joins the words of an idiom, and `(a|b)` gives endings. */
const WORDS = {
  filler: `please pls plz kindly thanks thank_you thx ty cheers yo hiya hi hey hello bot team guys folks ok okay just quickly quick asap urgently urgent
    immediately also too as_well of our my its it's_time_to time_to go ahead go_ahead_and let's lets let_us me us
    (can|could|would|will)_(you|u) (can|could)_we (can|could)_i_get can_(someone|somebody) (i|we)_(need|want)_you_to
    (i|we)_(need|want|have)_to (i|we)_(need|want) (i'd|we'd)_like (i|we)_would_like need try (don't|dont|do_not)_forget_to
    feel_free_to would_be_(great|nice|good)_to any_chance_you_(can|could) why_don't_you if_you_(can|could|please) if_possible real_quick right_away actually well oh sorry instead rather
    i_meant i_mean good_(morning|afternoon|evening) playbook job service services set turn put switch mode use using
    -e --extra-vars ansible package packages
    пожалуйста пожалуста плиз плз пж пжл пжлст пжалста спасибо спс благодарю заранее_спасибо дружище хай приветствую привет здравствуй(|те) бот коллеги ребят(|а) ок
    окей добрый_(день|вечер) доброе_утро будь(|те)_(добр|добра|добры|другом|любезен|любезны) не_(мог|могла|могли)_бы мож(ешь|ете)
    сможешь можно ты вы бы мне нам нас наш(|и|е|а|у|ем|их|ей|его) давай(|те) ка ну же уж срочно быстро быстренько
    побыстрее скорее немедленно просто тоже также еще надо нуж(но|ен|на|ны) необходимо требуется прошу хочу хотим пора
    помоги(|те) хотелось_бы просьба есть_просьба попробуй(|те) не_забудь(|те) если_можно если_не_(сложно|трудно) на_всякий_случай слушай ой вернее точнее лучше тогда
    плейбук(|а) сервис(|а|ы|ов) служб(а|у|ы) пакет(|ы|а|ов) режим(|е)`,
  article: 'a an the',
  /** What follows is a place, more surely than after `to`. */
  on: 'on onto across against limit_to --limit на',
  to: 'in into to for at over by @ -> => → в во для до у по за к',
  from: 'from из со',
  with: 'with including incl plus вместе_с с включая',
  without: 'without w/o skip skipping без пропусти(|те) пропустив',
  and: 'and & + и а а_также',
  but: 'but но',
  only: 'only alone только лишь',
  all: 'all every each whole entire everything вс(е|ех|ем|еми|ю|ей|я) весь кажд(ом|ый|ой|ую)',
  everywhere: 'everywhere везде всюду повсюду',
  except:
    'except except_for excluding exclude omit leave_out не_трогая but_not apart_from other_than кроме кроме_как за_исключением исключая исключи но_не только_не',
  host: `host(|s) server(|s) machine(|s) node(|s) box(|es) instance(|s) vm(|s) group tier fleet cluster
    хост(|е|ах|ы|а|ов|у|ам) сервер(|е|ах|ы|а|ов|у|ам) сервак(|е|ах|и) машин(|е|ах|ы|а|у) нод(|е|ах|ы|а|у) узл(е|ах|ы|а|ов)
    тачк(е|ах|и) групп(а|е|у|ы) кластер(|е|а)`,
  environment: 'env environment окружени(е|и|я|ю) сред(е|а) стенд(|е|а) контур(|е|а) площадк(а|е|у)',
  ticket: 'ticket per under ref тикет(|у|а|е|ом) заявк(а|е|у|и|ой) задач(а|е) в_рамках',
  light: `${LIGHT_VERBS} kick_off start (запусти|выполни|сдела)ть (запусти|выполни|сделай|проведи|прогони)те провести прогнать запуск`,
  check: `dry_run dry-run dryrun as_a_dry_run check_mode check-mode check_only --check -check --dry-run -dry-run noop no-op
    without_(making|applying)_(changes|any_changes) without_changing_anything without_changes
    режим(|е)_проверки проверочн(ом|ый)_режим(|е) тестов(ом|ый)_режим(|е) (check|чек)_режим(|е) (check|чек)-режим(|е) чек_мод(|е)
    (пробн|тестов|холост|сух)(ый|ой|ым|ом|им)_(запуск|прогон)(|ом|е) вхолостую всухую пробно драй_ран(|ом|е) драй-ран(|ом|е)
    драйран(|ом) без_изменений без_применения без_внесения_изменений ничего_не_меняя`,
  real: `for_real not_a_dry_run no_(dry_run|dry-run) without_(dry_run|dry-run|check_mode) по-настоящему по_настоящему взаправду
    без_(dry_run|dry-run|режима_проверки)`,
  now: 'now right_now сейчас прямо_сейчас щас теперь',
  again:
    'again once_more one_more_time repeat rerun re-run retry снова опять заново повторно еще_раз(|ок) повтори(|ть|те)',
  same: 'same same_thing likewise ditto то_же то_же_самое тоже_самое так_же ту_же тот_же аналогично',
  it: 'it that this them there его ее их это там туда',
  remind: 'remind remind_(me|us) напомни(|те|ть)',
  because: 'because since cause so чтобы потому_что так_как поскольку а_то поэтому',

  // No reading accounts for the words below, unless a catalog's phrase or a value does.
  no: 'no nope нет неа',
  not: `not don't dont do_not never no_need shouldn't mustn't cancel abort nevermind never_mind avoid refrain hold_off scratch_that ignore_(that|this) disregard forget undo postpone delay pause
    отложи(|те)
    не ни нельзя никогда незачем отмена отмени(|ть|те) отбой отставить стоп хватит перестань прекрати забудь запрещ(аю|ено)`,
  cannot:
    "can't cant cannot couldn't won't wont isn't isnt aren't doesn't doesnt does_not will_not unable no_one nobody",
  inquiry: `можно_ли who why how what what's which where whether do_(i|we|you) should shall does is_it is_there explain tell wonder status
    кто почему зачем как что какой какая какие где куда сколько ли разве объясни расскажи подскажи статус`,
  past: `did didn't was wasn't were has hasn't have_you already yesterday ago earlier last_(night|time) said says told just_now только_что
    (thanks|thx|thank_you)_for спасибо_за
    был(|а|о|и) уже вчера позавчера назад сказал(|а|и) говорит просил(|а|и)`,
  condition: `if unless when whenever once after before until till while provided assuming during pending upon subject_to depending in_case as_soon_as as_long_as
    если когда после перед пока как_только при при_условии в_случае прежде во_время по_(окончании|завершении|готовности|команде|сигналу)`,
  sequence: 'then afterwards followed_by потом затем следом сначала',
  unsure: `is are looks seems went maybe perhaps might may probably or either i'll we'll i'm_going let_me next will gonna myself ourselves wait yet hold thinking
    ready completed successful failed fails finished succeeded worked works done broke took takes joke kidding example suppose imagine test pretend simulate
    simulation preview twice half one first second other others rest remaining canary approve approves approval instead_of
    rather_than вместо i we you he she they я мы он она они
    может могу готов(|а|о|ы) идет завершен(|а|о) успешно возможно наверное или либо сам(|а|и) буд(у|ем|ет) собираюсь планиру(ю|ем) думаю подожди(|те) погоди жди шучу
    шутка например допустим тестово понарошку прош(ел|ла|ло) половин(е|у|а) част(и|ь) дважды по_очереди одн(ом|ому|ой|ого) перв(ом|ый|ой)
    втор(ом|ой) друг(ом|их|ой) остальн(ых|ые) некоторых ❌ 🚫 ⛔ 🛑`,
} as const;

export type Role = keyof typeof WORDS;

/** Roles whose words add nothing that could be lost, wherever they stand. */
export const HARMLESS: ReadonlySet<Role | undefined> = new Set<Role>([
  ...(['filler', 'article', 'on', 'to', 'from', 'with', 'and', 'but', 'only', 'host', 'environment'] as const),
  ...(['light', 'check', 'real', 'now', 'again', 'it', 'remind', 'because'] as const),
]);

const LONGEST_IDIOM = 4;
const roles = new Map<string, Role>();
for (const [role, list] of Object.entries(WORDS) as [Role, string][]) {
  for (const form of fold(list).split(/\s+/).flatMap(spelledOut)) if (!roles.has(form)) roles.set(form, role);
}

function spelledOut(form: string): string[] {
  const [, before, endings, after] = /^([^(]*)\(([^)]*)\)(.*)$/.exec(form) ?? [];
  if (endings === undefined) return [form];
  return endings.split('|').flatMap((ending) => spelledOut(`${before ?? ''}${ending}${after ?? ''}`));
}

export function roleOf(word: string): Role | undefined {
  return roles.get(word);
}

/** The role of each word. The longest idiom wins, and none runs over punctuation. */
export function rolesOf(words: readonly { folded: string; clause: number }[]): (Role | undefined)[] {
  const found: (Role | undefined)[] = [];
  while (found.length < words.length) {
    let [role, length, idiom]: [Role | undefined, number, string] = [undefined, 1, ''];
    const window = words.slice(found.length, found.length + LONGEST_IDIOM);
    for (const [index, { folded, clause }] of window.entries()) {
      if (clause !== window[0]?.clause) break;
      idiom = index === 0 ? folded : `${idiom}_${folded}`;
      if (roles.has(idiom)) [role, length] = [roles.get(idiom), index + 1];
    }
    found.push(...Array<Role | undefined>(length).fill(role));
  }
  return found;
}
