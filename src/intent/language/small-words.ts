// The small words of both languages, by their jobs. `_` joins the words of an idiom, and `(a|b)` gives endings.

/** These may be passed over. */
const POLITE = {
  polite: `thanks thank_you thanks_a_lot many_thanks thanks_in_advance thx ty tia cheers mate buddy bro man dude bot team guys folks just quickly quick real_quick asap urgently
    urgent immediately right_away straight_away go_ahead go_ahead_and go_and go feel_free_to if_you_(can|could|please|would) if_possible
    if_you_don't_mind would_ya when_you_(can|see_this) when_you_(get|have)_a_(sec|chance|minute|moment) for_(me|us) me do_me_a_favo(|u)r do_me_a_favo(|u)r_and as_usual
    manually ansible -e --extra-vars спасибо спс благодарю заранее заранее_спасибо дружище друг бро братан бот коллеги ребят(|а) народ ты вы бы мне нам ка ну же уж
    срочно быстро быстренько по_быстрому побыстрее скорее немедленно просто если_можно если_не_(сложно|трудно) на_всякий_случай как_обычно тогда вручную`,
  /** Politeness that makes a question an order. */
  asking: `please pls plz plss kindly (can|could|would|will)_(you|u) (can|could)_we (can|could)_i_(get|have) (can|could)_(someone|somebody|anyone)
    would_you_mind mind any_chance_you_(can|could) why_don't_you would_be_(great|nice|good)_(to|if_you_could) be_so_kind_as_to
    пожалуйста пожалуста плиз плз плс пж пжл пжлст пжалста пжлста будь(|те)_(добр|добра|добры|другом|любезен|любезны) не_(мог|могла|могли)_бы
    мож(ешь|ете) сможешь можно прошу просьба есть_просьба помоги(|те)`,
  /** After these, a noun is an order too. */
  wish: `need(|s) need(|s)_to (i|we)_(need|want)_you_to (i|we)_(need|want|have)_to (i|we)_(need|want) (i'd|we'd)_like(|_to|_you_to) (i|we)_would_like(|_to)
    gotta let's lets let_us time_(to|for) it's_time_(to|for) (don't|dont|do_not)_forget_to try(|_to) get give
    надо нуж(но|ен|на|ны) необходимо требуется пусть хочу хотим пора хотелось_бы давай(|те) го дай не_забудь(|те) попробуй(|те)`,
  /** Harmless before the order. After it, "sorry" corrects and "ok" reports. */
  opener: `hi hey hello hiya yo morning good_(morning|afternoon|evening) ok okay alright right so well oh ugh hmm sorry actually instead rather
    i_meant i_mean also привет здравствуй(|те) хай приветствую добрый_(день|вечер) доброе_утро ок окей так ладно слушай(|те) блин эй ой вернее точнее лучше еще`,
  /** Harmless unless hosts are named: "web-01 too" is not web-01 alone. */
  too: 'too also as_well including incl тоже также заодно включая',
  /** Words for whatever a playbook is or works on. */
  generic: `playbook job task service(|s) svc process(|es) daemon(|s) mode action procedure
    плейбук(|а) джоб(|у|а) сервис(|а|ы|ов|е|у) служб(а|у|ы) процесс(|а|ы|ов) демон(|а) режим(|е|а)`,
  article: 'the our my its their his наш(|и|е|а|у|ем|их|ей|его)',
  it: 'it him her that this them those these there его ее их это эт(от|у|и|ом|ой) ему туда оттуда нем нее него ней',
  light: `run execute launch do perform trigger make take kick_off kickoff start initiate turn toggle
    (запусти|выполни|сдела)ть (запусти|выполни|сделай|проведи|прогони|произведи)(|те) запускай выполняй делай провести прогнать запуск`,
  now: 'now right_now сейчас прямо_сейчас щас теперь',
  again: 'again once_more one_more_time repeat rerun retry снова опять заново повторно еще_раз(|ок) повтори(|ть|те)',
} as const;

/** Each of these needs something to govern. grammar/connectives.ts says what. */
const CONNECTIVES = {
  on: 'on onto across against limit_to --limit на',
  in: 'in inside at @ в во',
  to: 'to into onto up_to down_to -> => → в во на до к',
  for: 'for as per under для по на за',
  of: 'of у',
  from: 'from out_of из со с от',
  with: 'with w/ using use including incl вместе_с с со включая',
  without: 'without w/o skip skipping no minus без пропусти(|те) пропустив не_трога(я|й|йте|ть|ем)',
  except: `except except_for excluding exclude omit leave_out (don't|dont|do_not)_touch but but_not apart_from other_than besides skip skipping without minus
    кроме кроме_как за_исключением исключая исключи но_не только_не не_трога(я|й|йте|ть|ем) пропусти(|те) без`,
  and: 'and & + plus but и а а_также плюс но',
  only: 'only alone только лишь',
  all: 'all every each whole entire both everything вс(е|ех|ем|еми|ю|ей|я) весь кажд(ом|ый|ой|ую) об(а|е|оих|еих)',
  a: 'a an',
  last: 'last past previous recent последн(ие|ий|юю|их|яя) прошедш(ие|ий|ую)',
  older: 'older older_than over more_than старше старее древнее давнее',
  keep: 'keep keeping retain retaining leave leaving остав(ь|ив|ляя|ить|ьте) хран(и|ить|ением)',
  /** They describe a thing without picking one. */
  epithet: `new fresh old stale stuck hung dead expired expiring unused dangling updated current usual regular damn bloody
    нов(ый|ую|ые|ое|ая|ой|ого) свеж(ий|ую|ие|ее|ая) стар(ый|ую|ые|ое|ых|ье) зависш(ий|ую|ие) протухш(ий|ие) истекающ(ий|ие) неиспользуем(ые|ых) обычн(ый|ую) чертов(|ы)`,
  ticket:
    'ticket ref change jira incident инцидент(|у) тикет(|у|а|е|ом) заявк(а|е|у|и|ой) задач(а|е) таск(а|е) в_рамках',
  not: `not neither nor нечего don't dont do_not never no_need no_need_to shouldn't mustn't avoid refrain не ни нельзя никогда незачем запрещ(аю|ено) хватит перестань прекрати`,
} as const;

const NOUNS = {
  host: 'host server machine node box instance vm хост(|е|а|у) сервер(|е|а|у) сервак(|е) машин(е|а|у|ы) нод(е|а|у) уз(ел|ле|ла) тачк(е|у) инстанс(|е)',
  hosts: `hosts servers machines nodes boxes instances vms group tier fleet cluster side
    хост(ах|ы|ов|ам) сервер(ах|ы|ов|ам) серв(аках|аки|аков) машин(|ах|ам) нод(|ах|ы|ам) узл(ах|ы|ов) тачк(ах|и) инстанс(ах|ы|ов) групп(а|е|у|ы) кластер(|е|а)`,
  everywhere: 'everywhere везде всюду повсюду',
  environment:
    'env environment region окружени(е|и|я|ю) сред(е|а) стенд(|е|а) контур(|е|а) площадк(а|е|у) регион(|е|а)',
  check: `dry_run dryrun as_a_dry_run check_mode check_only --check -check --dry-run -dry-run noop no_op
    without_(making|applying)_(changes|any_changes) without_changing_anything without_changes
    режим(|е)_проверки проверочн(ом|ый)_режим(|е) тестов(ом|ый)_режим(|е) (check|чек)_(режим|мод|mode)(|е)
    (пробн|тестов|холост|сух)(ый|ой|ым|ом|им)_(запуск|прогон)(|ом|е) вхолостую всухую пробно драй_ран(|ом|е) драйран(|ом)
    без_изменений без_применения без_внесения_изменений ничего_не_меняя`,
  real: `for_real not_a_dry_run no_dry_run without_(dry_run|check_mode) по_настоящему взаправду без_(dry_run|режима_проверки)`,
  same: 'same same_thing likewise ditto то_же то_же_самое тоже_самое так_же ту_же тот_же аналогично',
  remind: 'remind remind_(me|us) напомни(|те|ть)',
  yes: 'yes true enabled да вкл включен(|а|о|ы) нуж(ен|на|но|ны) needed',
  no: 'no nope false disabled нет неа выкл (выключен|отключен)(|а|о|ы) не_(надо|нужно|нужен|нужна|нужны)',
} as const;

/** No reading accounts for these, unless the catalog's own words do. They tell why there is no plan. */
const WARNINGS = {
  because: `because since cause cuz coz bc so so_that in_order_to due_to чтобы чтоб потому_что так_как т.к тк поскольку а_то поэтому так_что из_за ибо`,
  inquiry: `who why how what what's whats which where whether do_(i|we|you) should shall does did is_(it|there) has_anyone explain tell wonder wondering
    can_(i|he|she|they) можно_ли чей с_чего кто почему зачем как что какой какая какие где куда сколько ли разве объясни расскажи подскажи`,
  past: `did didn't have_you already yesterday ago last_(night|time) just_now done (thanks|thx|thank_you)_for
    только_что спасибо_за уже вчера позавчера сделал(|а|и) сделано`,
  condition: `if unless when whenever once after before until till while provided assuming during pending upon subject_to depending in_case as_soon_as as_long_as
    если когда после перед пока как_только при при_условии в_случае прежде во_время по_(окончании|завершении|готовности|команде|сигналу)`,
  sequence: 'then afterwards followed_by next потом затем следом сначала',
  retraction: `nvm nevermind never_mind cancel abort scratch_that scrap ignore disregard forget undo postpone delay wait hold hold_off on_my_(go|signal|mark) worst_case yet joke joking kidding jk lol
    maybe perhaps might probably or either myself ourselves thinking suppose imagine pretend wrong oops nah false_alarm not_needed no_longer
    ты_еще отмена отмени(|ть|те) отбой отставить стой забудь забей отложи(|те) подожди(|те) погоди жди шучу шутка передумал(|а|и) хотя может возможно наверное или либо
    сам(|а|и) думаю допустим понарошку рано не_туда ❌ 🚫 ⛔ 🛑`,
  future: `i'll we'll i'm_going let_me will gonna буд(у|ем|ет) собираюсь планиру(ю|ем)`,
  person: 'i we you he she they я тебе тебя мы он она они',
  quoted: `said says say told wrote writes asks wants suggested suggests suggestion recommended recommends runbook wiki example quote fwd todo note fyi typed reads regarding насчет по_поводу
    сказал(|а|и) говорит пишет написал(|а|и|но) просил(|а|и) предлагает предложил(|а) советует рекомендует(|ся) ранбук(|е) вики например пример цитата`,
  /** They pick some of the hosts, or some of the work. */
  limit: `half one ones first second third other(|s) rest remaining some few couple canary canaries even odd rack zone az dc datacenter twice instead_of rather_than by
    replica(|s) standby primary master leader slave(|s) busy idle affected newer younger less fewer than новее моложе младше свежее меньше больше any else longer shorter more extra любой любом любую slowest busiest oldest biggest largest east west north south percent batch subset part leave untouched stay(|s) spare touch
    сам(ый|ом|ые|ых|ой) вместо половин(е|у|а|ы) част(и|ь) дважды одн(ом|ому|ой|ого|у) один перв(ом|ый|ой|ых) втор(ом|ой) друг(ом|их|ой) остальн(ых|ые) некоторых пар(е|у) тех те котор(ые|ых|ый)
    канарейк(е|ах|и) стойк(е|и) зон(е|ы) дц реплик(а|е|у|и|ах) мастер(|е|а) четных нечетных трогай трогать`,
  /** They make a clause a statement. */
  copula: `is are was were it's its they're we're i'm there's that's has have had been keeps looks seems got getting can't cant cannot couldn't won't wont
    didn't isn't isnt aren't doesn't doesnt hasn't haven't wasn't went came left currently там был(|а|о|и) есть нету у_нас`,
  fine: 'good fine green ready passed approved confirmed signed agreed over back готов(|а|о|ы) норм зелен(ый|ые|ая) добро согласовано одобрено',
  trouble: `down slow full stuck hung hanging hangs frozen dead broken broke borked failed failing fails fail crashed crashing flapping flaky unhealthy unresponsive leak leaking leaks
    lagging laggy acting weird sick choking dying died stale expired expires expiring high low spike spiking oom error(|s) timeouts timing 500(|s) 502(|s) 503(|s) 504(|s) 5xx piling backlog complain complaining outage attack
    лежит лег(|ла|ло) упал(|а|о|и) пада(ет|ют) тормоз(ит|ят) туп(ит|ят) вис(ит|ят) завис(|ла|ло|ли) залип(|ла|ли) сдох(|ла|ли) умер(|ла|ли) глючит лагает барахлит течет жрет забит(|а|о|ы) забил(ся|ась|ись)
    кончается кончилось заканчивается протух(|ла|ли) истек(|ла|ает) сломал(ся|ась|ось|ись) ошибк(а|и) сыпет сыпятся пятисот(ит|ки) жалуются отвечает работает открывается недоступ(ен|на|но) переполнен(|а)`,
} as const;

export const SMALL_WORDS = { ...POLITE, ...CONNECTIVES, ...NOUNS, ...WARNINGS };
export type Role = keyof typeof SMALL_WORDS;
export type Connective = keyof typeof CONNECTIVES;

export const POLITE_ROLES = Object.keys(POLITE) as Role[];
export const CONNECTIVE_ROLES = Object.keys(CONNECTIVES) as Connective[];
