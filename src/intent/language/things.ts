// The nouns of operations. Each line holds words that are equal, and the first names them. One form of each is enough.

export const ENVIRONMENTS = `
production prod prd live прод продакшен продакшн продуктив бой боевой
staging stage stg стейджинг стейдж стейж стаджинг
development dev дев разработка
test testing тест тестовый
qa куа
sandbox песочница
preprod preproduction препрод предпрод
eu europe european европа европейский евро ес
us usa america american сша штаты америка американский
asia apac asian азия азиатский
`;

/** What each of these is a kind of. */
export const KINDS = `
cache: redis memcached varnish cdn
database: postgres mysql mongo clickhouse
balancer: haproxy
`;

/** A model may not pass over these: each is one thing, and no loose word for another. */
export const PRODUCTS = `
nginx нжинкс нгинкс энджинкс нджинкс энжинкс
haproxy хапрокси
apache httpd апач
postgres postgresql pg psql pgsql постгрес постгря постгре пг
mysql мускуль майскуль
mongo mongodb монга монго
clickhouse кликхаус
redis редис редиска
memcached memcache мемкеш мемкешед
kafka кафка
rabbitmq rabbit rmq кролик рэббит раббит
elasticsearch elastic es эластик эластиксерч
docker докер
kubernetes k8s кубер
varnish варниш
cdn сдн цдн сидиэн
dns днс
php пхп
java jvm джава
tomcat томкат
prometheus прометей прометеус
grafana графана
ssh ссш
`;

export const THINGS = `
tests тесты
config configuration conf cfg settings конфиг конфигурация настройки
cache кэш
certificate cert tls ssl сертификат серт
log лог журнал
package pkg пакет
updates patch обновления апдейты патч
database db база бд баз(а|у|ы|е)_данных
application app приложение апп апка аппка приложуха прилага
frontend front фронтенд фронт
backend бэкенд бэк
web веб
site website сайт
worker wrk воркер
scheduler планировщик шедулер
balancer lb load_balancer(|s) loadbalancer балансировщик балансер балансир лб
rotation балансировка ротация
pool upstream пул апстрим
traffic трафик
replica standby slave secondary реплика слейв стендбай
primary master leader лидер мастер праймари
queue очередь
message сообщение
consumer консьюмер консюмер потребитель
topic топик
partition партиция
broker брокер
version ver версия
release релиз
build билд сборка
branch ветка бранч
commit sha коммит
tag тег
code код
image образ
container контейнер
user usr account login username пользователь юзер учетка аккаунт логин учетн(ая|ую|ой)_запис(ь|и)
player игрок
password пароль
key ключ
secret credential creds секрет креды
token токен
access rights permissions доступ права
session сессия
address ip subnet подсеть адрес айпи айпишник ип
firewall fw iptables файрвол фаервол файервол
rule правило
domain домен
record запись
disk диск
space место
usage utilization использование заполненность занятость
memory ram память
load нагрузка
file файл
folder directory dir папка директория каталог
temporary temp tmp /tmp scratch временный темп
data данные
copy копия
index indices idx индекс
search поиск
table таблица
schema схема
query запрос
connection соединение коннект подключение
status state статус состояние
health healthcheck здоровье хелсчек
lag отставание лаг
replication repl репликация
diagnostics diag диагностика
metric метрика
monitoring mon мониторинг
alert alerting алерт оповещение
maintenance maint заглушка техработы мейнтенанс мейнтененс мейнт обслуживание техобслуживание тех_работы техническ(ие|их)_работ(|ы)
page страница
banner баннер
feature фича
flag флаг
cron crontab крон
timeout таймаут
port порт
proxy прокси
gateway gw шлюз гейтвей
api апи апишка
mail email почта почтовый
static asset статика ассет
system os ос система операционка
security sec безопасность секьюрити
kernel ядро
level уровень
debug дебаг отладка
size размер
count number количество число
reason причина
path путь
game gameserver игра игровой геймсервер геймсервак
backup бэкап бекап
blacklist denylist blocklist banlist черн(ый|ого|ом)_спис(ок|ка|ке) блеклист
retention ретеншн ретеншен хранение
volume том вольюм
expiry expiration срок истечение
rolling one_by_one one_at_a_time по_очереди по_одному поочередно роллинг
resolver резолвер
payment платеж платежный
billing биллинг
force forced forcefully forcibly принудительно принудительный форс форсом насильно
full hard полный полностью жестко
incremental инкрементальный
graceful gracefully soft мягко мягкий плавно
canary канарейка
warning countdown warn отсчет предупреждение
interval delay pause_between интервал задержка между
previous prev prior предыдущий прошлый
latest last newest most_recent последний крайний свежий
back обратно назад
`;
