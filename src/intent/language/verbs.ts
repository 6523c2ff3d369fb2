// The verbs of operations. In a word, `_` joins an idiom, `~` a particle that may stand apart, and `(a|b)` gives endings.

/**
 * A family to a line: its orders | the nouns that name it | what it is usually said of. The first word names the family.
 * One form of a Russian word is enough, and a noun also gives its slang: «релоад» gives «релоадни» and «зарелоадь».
 */
export const VERBS = `
restart bounce cycle recycle relaunch off_and_(|back_)on(|_again) перезапусти перезапускай перезагрузи передерни переподними перестартуй | рестарт перезапуск перезагрузка
reboot power_cycle перезагрузи перезагружай перегрузи | ребут перезагрузка
reload reread pick~up hup sighup перечитай перезагрузи | релоад релоуд перечитка перечитывание | config
stop halt shut~down bring~down take~down shut~off turn~off switch~off останови останавливай выключи выключай выруби вырубай отруби погаси гаси потуши туши заглуши тормозни притормози положи прибей | стоп остановка выключение
start bring~back_up bring~up fire~up spin~up start~up boot turn~on switch~on запусти запускай подними поднимай включи вруби врубай заведи | старт
shutdown shut~down power~off poweroff выключи выключай погаси | выключение
enable activate turn~on switch~on flip~on put~on put~up back_on turn~back_on switch~back_on on включи включай вруби врубай активируй | включение
disable deactivate turn~off switch~off flip~off shut~off off выключи выключай отключи отключай выруби вырубай отруби деактивируй | выключение отключение
deploy rollout roll~out push~out get~out ship redeploy release выкати выкатывай кати катни раскати раскатай раскатывай накати накатывай закати разверни разворачивай выложи выкладывай | deployment деплой редеплой релиз выкатка выкат выкладка раскатка развертывание | version release build tag application code
rollback roll~back revert undo~deploy undo~release undo~deployment downgrade back~out go_back откати откатывай откатись | откат роллбек ролбек даунгрейд | version release build tag application code deploy previous latest
update bump обнови обновляй | обновление апдейт
upgrade обнови обновляй | обновление апгрейд
patch | патч патчинг | updates package system
renew reissue продли продлевай перевыпусти | renewal продление перевыпуск
refresh обнови обновляй освежи | обновление рефреш
rotate ротируй отротируй сротируй проротируй | rotation ротация ротейт
install установи устанавливай поставь | installation установка инстал
uninstall деинсталлируй
apply примени применяй накати накатывай | применение
push upload залей заливай лей закинь загрузи загружай прогрузи | заливка пуш
send отправь отправляй | отправка
sync synchronize synchronise resync pull синхронизируй подтяни | синхронизация синк
copy скопируй копируй | копирование
move перенеси переноси перемести | перенос
switch flip переключи переключай переведи перекинь | переключение
change set adjust смени меняй поменяй измени замени выстави задай поставь установи | смена замена изменение настройка
create provision set~up создай создавай заведи | создание
add добавь добавляй | добавление
generate regenerate сгенерируй генерируй сгенери | генерация
recreate пересоздай пересоздавай | пересоздание
remove delete rm get_rid_of throw~away throw~out удали удаляй убери убирай снеси грохни выпили выкини выкинь дропни | removal deletion удаление
clear clean cleanup clean~up clean~out clear~out purge prune tidy tidy~up trim sweep очисти очищай почисти чисти вычисти подчисти зачисти прибери приберись | очистка чистка зачистка уборка пурдж пурж прун
flush invalidate bust empty empty~out сбрось сбрасывай скинь инвалидируй | invalidation сброс флаш инвалидация
reset сбрось сбрасывай обнули обнуляй | сброс ресет
wipe erase destroy nuke drop blow~away сотри стереть уничтожь потри | дроп вайп
free free~up reclaim освободи | | disk space
kill terminate убей прибей грохни кильни | килл
warm warmup warm~up prewarm preheat prime прогрей прогревай разогрей | прогрев
backup back~up dump save~copy | backups бэкап бекап дамп резервн(ая|ую|ой|ое)_(копия|копию|копии|копирование) | backup copy data
snapshot | снапшот снимок
restore recover восстанови восстанавливай | восстановление рестор | backup dump latest data
drain evacuate take~out pull~out get~out take~off stop_(sending|routing)(|_traffic|_requests)(|_to) выведи выводи вытащи вынь уведи | дрейн вывод | rotation pool balancer traffic
undrain back_(in|into) put~back_(in|into) bring~back_(in|into) add~back put~into reinstate введи вводи | андрейн ввод | rotation pool balancer traffic back
failover fail~over switchover switch~over | фейловер файловер свитчовер | primary replica
promote повысь | промоут | primary replica
block ban lock blacklist blackhole deny shut~out lock~out cut~off (закрой|закрыть|отруби|отключи)_доступ заблокируй блокируй | блокировка блок бан лок | address access blacklist firewall traffic
unblock unban unlock whitelist allow let~in let~back let~through (открой|открыть|верни|вернуть)_доступ разблокируй | разблокировка разбан разлок анлок | address access blacklist firewall traffic
open открой открывай | открытие
close закрой закрывай | закрытие
grant выдай выдавай выдать | выдача | access
revoke отзови отзывай отозвать отбери | отзыв | access
suspend pause freeze put~on_hold приостанови приостанавливай заморозь на_паузу | приостановка пауза
resume unpause unfreeze сним(и|ай)~с_паузы возобнови возобновляй продолжи разморозь с_паузы | возобновление
mute silence snooze заглуши приглуши | мьют сайленс тишина | alert monitoring
unmute | анмьют | alert monitoring
scale resize отмасштабируй масштабируй смасштабируй | масштабирование скейл
increase raise grow expand extend scale~up scale~out увеличь увеличивай повысь расширь | увеличение
decrease reduce cut lower shrink scale~down scale~in уменьши уменьшай снизь понизь | уменьшение
migrate мигрируй смигрируй | migration миграция | schema database
rebuild пересобери пересобирай перестрой | пересборка ребилд
reindex переиндексируй | переиндексация реиндекс | index
rebalance перебалансируй | ребаланс ребалансировка перебалансировка
vacuum | вакуум
compress compact сожми сжимай сжать уплотни | сжатие
archive заархивируй архивируй | архивация
export выгрузи выгружай экспортируй | выгрузка экспорт
import импортируй | импорт
collect gather grab fetch capture собери собирай сними снимай стяни достань | collection сбор
check verify validate inspect see look_at проверь проверяй глянь посмотри | verification проверка чек
show display list report print покажи показывай выведи | отчет
ping | пинг
`;

/** Verbs that are equal only when said of one thing: to flush a cache is to clear it, but not so a log. */
export const SAID_OF = `
cache: clear flush reset wipe remove
retention: change increase decrease
queue: clear flush wipe remove
queue: suspend close disable stop
queue: resume open enable start
flag: disable kill
block: block install add
mute: mute install
suspend: suspend install
blacklist: block add
blacklist: unblock remove
session: clear flush reset wipe remove kill
log temporary image index: clear remove free wipe
log: collect sync
disk: clear free
index: rebuild reindex recreate
certificate: renew update refresh rotate change
key: rotate update change generate
password: rotate reset change
config: update push apply deploy sync refresh
package security system updates: update upgrade patch install apply
version: deploy update upgrade install apply push put
version: rollback return
previous: rollback return
migration: migrate apply deploy
backup: backup create collect
backup: restore deploy push load
maintenance: enable start install put enter show
maintenance: disable stop remove collect drain lift
cron: enable start resume
cron: disable stop suspend
alert: mute disable suspend
alert: unmute enable resume return
user: create add
user: block disable suspend
user: unblock enable
rotation pool balancer traffic: drain remove collect sync disable
rotation pool balancer traffic: undrain add put enable return start
`;

/** Verbs that mean something only with one of the things above. */
export const VAGUE_VERBS = `
put throw hang повесь повесить
enter put~into put~in
load загрузи
return put~back bring~back верни возвращай вернуть
kick пни пнуть дерни
lift end finish exit leave заверши закончи
`;

/** Operations that undo each other. */
export const OPPOSITES = `
enable disable, start stop, start shutdown, open close, block unblock, add remove, create remove, install remove,
install uninstall, update remove, deploy remove, grant revoke, renew revoke, suspend resume, increase decrease,
deploy rollback, backup restore, snapshot restore, warm flush, warm clear, drain undrain, mute unmute, export import
`;

/** Operations so alike that people say one for another. Only a model can tell when. */
export const KINDRED = `
restart kick, restart reboot, restart reload refresh reset, suspend close disable block, resume open enable unblock,
disable remove kill, drain remove disable stop, undrain add enable, block wipe, change decrease increase, clear flush reset remove wipe free kill, stop shutdown disable suspend mute block kill revoke,
start enable resume unblock undrain unmute, rollback restore return, undrain start enable unblock resume return, deploy update upgrade install apply push put send sync patch,
renew rotate update refresh change generate, switch failover promote move, scale increase decrease change, backup snapshot copy export
`;

/** Before the noun of one of these, a verb such as "lift" or «сними» orders its opposite. */
export const UNDOING = 'lift remove collect';
export const UNDOABLE = 'block drain mute suspend';

/** These say nothing until they have an object. Any other verb is enough for a playbook with one target. */
export const NEED_AN_OBJECT = `restart reload stop start enable disable update upgrade refresh renew rotate install apply push send
sync copy move switch change create add generate remove clear flush reset wipe kill open close check show collect`;
export const LOOKING = 'check show collect ping';
/** After these, "from" says where; after any other it says what there was before. */
export const TAKING =
  'collect check remove clear flush wipe free drain backup snapshot export revoke uninstall block unblock';
export const REMOVING = 'remove clear flush wipe free rotate archive';
/** After these, «на 2» is a difference. */
export const RESIZING = 'scale increase decrease';
/** Their object is a host. */
export const OF_HOSTS = 'drain undrain reboot shutdown patch promote ping';
