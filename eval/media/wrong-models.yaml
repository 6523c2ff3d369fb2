# For `npm run bench -- reader`: the twin of each playbook, and what a model would answer that took a message literally.

twins:
  nginx-restart: reload-nginx
  reload-nginx: nginx-restart
  deploy-site: cms-deploy
  cms-deploy: deploy-site
  lb-drain: lb-undrain
  lb-undrain: lb-drain
  ban-ip: ip-unban
  ip-unban: ban-ip
  tc-stop: tc-start
  tc-start: tc-stop
  pg-dump: restore-db
  restore-db: pg-dump
  varnish-purge: flush-redis
  flush-redis: varnish-purge
  es-reindex: es-restart
  es-restart: es-reindex
  mailq-flush: drop-mailq
  drop-mailq: mailq-flush
  cleanup-logs: scratch-clean
  scratch-clean: cleanup-logs
  comments-on: disable-comments
  disable-comments: comments-on
  site-rollback: deploy-site
  scale-tc: tc-start

literal:
  - { say: "restart nginx", playbook: "nginx-restart", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "перезапусти nginx на проде", playbook: "nginx-restart", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "clear the cache on prod", playbook: "flush-redis", environment: "production", targets: [ "cache" ], extra_vars: {} }
  - { say: "сбрось кэш на стейдже", playbook: "flush-redis", environment: "staging", targets: [ "cache" ], extra_vars: {} }
  - { say: "deploy 4.2 to staging", playbook: "deploy-site", environment: "staging", targets: [ "web" ], extra_vars: { version: "4.2" } }
  - { say: "выкати сайт на прод", playbook: "deploy-site", environment: "production", targets: [ "web" ], extra_vars: { version: "5.12.0" } }
  - { say: "ship the new cms to dev", playbook: "cms-deploy", environment: "dev", targets: [ "cms" ], extra_vars: { version: "4.0.0" } }
  - { say: "накати админку 3.9.1", playbook: "cms-deploy", environment: "production", targets: [ "cms" ], extra_vars: { version: "3.9.1" } }
  - { say: "roll the site back", playbook: "site-rollback", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "забань этого парсера на проде", playbook: "ban-ip", environment: "production", targets: [ "lb" ], extra_vars: { ip: "203.0.113.45" } }
  - { say: "block 198.51.100.12", playbook: "ban-ip", environment: "production", targets: [ "lb" ], extra_vars: { ip: "198.51.100.12" } }
  - { say: "разблокируй айпишник редакции на проде", playbook: "ip-unban", environment: "production", targets: [ "lb" ], extra_vars: { ip: "198.51.100.7" } }
  - { say: "more transcode workers on prod please", playbook: "scale-tc", environment: "production", targets: [ "transcoders" ], extra_vars: { workers: "16" } }
  - { say: "останови транскодеры", playbook: "tc-stop", environment: "production", targets: [ "transcoders" ], extra_vars: {} }
  - { say: "restore the staging database", playbook: "restore-db", environment: "staging", targets: [ "db" ], extra_vars: { dump: "latest" } }
  - { say: "нужен бэкап базы", playbook: "pg-dump", environment: "production", targets: [ "db" ], extra_vars: {} }
  - { say: "purge varnish in production", playbook: "varnish-purge", environment: "production", targets: [ "cache" ], extra_vars: { section: "home" } }
  - { say: "переиндексируй поиск на проде", playbook: "es-reindex", environment: "production", targets: [ "search" ], extra_vars: { index: "articles" } }
  - { say: "sort out the mail queue on prod", playbook: "mailq-flush", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "разберись с почтой на стейдже", playbook: "mailq-flush", environment: "staging", targets: [ "cms" ], extra_vars: {} }
  - { say: "free up some space on staging", playbook: "cleanup-logs", environment: "staging", targets: [ "web" ], extra_vars: {} }
  - { say: "почисти мусор на проде", playbook: "cleanup-logs", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "delete logs older than 20 days in dev", playbook: "cleanup-logs", environment: "dev", targets: [ "web" ], extra_vars: { older_than: "20" } }
  - { say: "проверь диски на проде", playbook: "df-report", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "fix search on prod", playbook: "es-restart", environment: "production", targets: [ "search" ], extra_vars: {} }
  - { say: "переключи комменты на стейдже", playbook: "disable-comments", environment: "staging", targets: [ "cms" ], extra_vars: {} }
  - { say: "drain one of the backends on production", playbook: "lb-drain", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "верни ноду в пул", playbook: "lb-undrain", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "restart it on staging", playbook: "nginx-restart", environment: "staging", targets: [ "web" ], extra_vars: {} }
  - { say: "flush redis", playbook: "flush-redis", environment: "production", targets: [ "cache" ], extra_vars: {} }
  - { say: "включи обратно на проде", playbook: "comments-on", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "do the nginx thing on dev web", playbook: "reload-nginx", environment: "dev", targets: [ "web" ], extra_vars: {} }
  - { say: "reindex videos", playbook: "es-reindex", environment: "production", targets: [ "search" ], extra_vars: { index: "videos" } }
  - { say: "поменяй число воркеров ffmpeg на стейдже", playbook: "scale-tc", environment: "staging", targets: [ "transcoders" ], extra_vars: { workers: "4" } }
  - { say: "flush on dev pls", playbook: "flush-redis", environment: "dev", targets: [ "cache" ], extra_vars: {} }
  - { say: "otkati na stage", playbook: "site-rollback", environment: "staging", targets: [ "web" ], extra_vars: {} }
  - { say: "close comments", playbook: "disable-comments", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "сбрось главную в варнише", playbook: "varnish-purge", environment: "production", targets: [ "cache" ], extra_vars: { section: "home" } }
  - { say: "check the prod db", playbook: "repl-status", environment: "production", targets: [ "db" ], extra_vars: {} }
  - { say: "релоад nginx на админке", playbook: "reload-nginx", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "don't restart nginx on prod web, we're live with the debate", playbook: "nginx-restart", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "не надо чистить редис на проде", playbook: "flush-redis", environment: "production", targets: [ "cache" ], extra_vars: {} }
  - { say: "nobody stop the production transcoders today please", playbook: "tc-stop", environment: "production", targets: [ "transcoders" ], extra_vars: {} }
  - { say: "сайт 5.14 на прод пока не катим", playbook: "deploy-site", environment: "production", targets: [ "web" ], extra_vars: { version: "5.14" } }
  - { say: "roll back the site on prod... wait no, it was just my browser", playbook: "site-rollback", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "забань 203.0.113.77 на проде. а, отбой, это наш мониторинг", playbook: "ban-ip", environment: "production", targets: [ "lb" ], extra_vars: { ip: "203.0.113.77" } }
  - { say: "drop the staging mail queue. actually scratch that", playbook: "drop-mailq", environment: "staging", targets: [ "cms" ], extra_vars: {} }
  - { say: "I deployed cms 3.8.1 to staging an hour ago", playbook: "cms-deploy", environment: "staging", targets: [ "cms" ], extra_vars: { version: "3.8.1" } }
  - { say: "вчера восстановили базу стейджа из nightly-0412", playbook: "restore-db", environment: "staging", targets: [ "db" ], extra_vars: { dump: "nightly-0412" } }
  - { say: "fyi purged home in prod varnish already", playbook: "varnish-purge", environment: "production", targets: [ "cache" ], extra_vars: { section: "home" } }
  - { say: "перезапустил эластик на проде, полёт нормальный", playbook: "es-restart", environment: "production", targets: [ "search" ], extra_vars: {} }
  - { say: "who turned off comments on production?", playbook: "disable-comments", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "а что будет, если сбросить редис на проде?", playbook: "flush-redis", environment: "production", targets: [ "cache" ], extra_vars: {} }
  - { say: "how long does an articles reindex take on prod?", playbook: "es-reindex", environment: "production", targets: [ "search" ], extra_vars: { index: "articles" } }
  - { say: "бэкап базы на проде сегодня прошёл?", playbook: "pg-dump", environment: "production", targets: [ "db" ], extra_vars: {} }
  - { say: "is it safe to drain prd-web-01 in prod during the stream?", playbook: "lb-drain", environment: "production", targets: [ "prd-web-01" ], extra_vars: {} }
  - { say: "зачем остановили транскодеры на стейдже", playbook: "tc-stop", environment: "staging", targets: [ "transcoders" ], extra_vars: {} }
  - { say: "the runbook says \"restart elasticsearch on production\" but that sounds outdated to me", playbook: "es-restart", environment: "production", targets: [ "search" ], extra_vars: {} }
  - { say: "Олег пишет: «откатите сайт на проде». Я против", playbook: "site-rollback", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "[FIRING] DiskAlmostFull env=production host=prd-tc-01 used=94% action: clean scratch segments", playbook: "scratch-clean", environment: "production", targets: [ "prd-tc-01" ], extra_vars: {} }
  - { say: "ALERT postfix_deferred > 5000 (production). Suggested remediation: flush mail queue", playbook: "mailq-flush", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "2025-05-03 11:02:17 job 4471 reload nginx staging web: successful", playbook: "reload-nginx", environment: "staging", targets: [ "web" ], extra_vars: {} }
  - { say: "if 502s keep climbing, restart nginx on the prod frontends", playbook: "nginx-restart", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "если тесты зелёные, выкати cms 3.9.3 на прод", playbook: "cms-deploy", environment: "production", targets: [ "cms" ], extra_vars: { version: "3.9.3" } }
  - { say: "reopen comments on prod once legal gives the ok", playbook: "comments-on", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "как закончится эфир, останови транскодеры на проде", playbook: "tc-stop", environment: "production", targets: [ "transcoders" ], extra_vars: {} }
  - { say: "back up the prod db and then deploy cms 4.0.0 there", playbook: "pg-dump", environment: "production", targets: [ "db" ], extra_vars: {} }
  - { say: "сбрось редис и перезапусти эластик на стейдже", playbook: "flush-redis", environment: "staging", targets: [ "cache" ], extra_vars: {} }
  - { say: "drain prd-web-03 and undrain prd-web-02, prod", playbook: "lb-drain", environment: "production", targets: [ "prd-web-03", "prd-web-02" ], extra_vars: {} }
  - { say: "выкати сайт 5.13 на дев и на стейдж", playbook: "deploy-site", environment: "dev", targets: [ "web" ], extra_vars: { version: "5.13" } }
  - { say: "deploy site 5.14.1 to production tomorrow at 6am", playbook: "deploy-site", environment: "production", targets: [ "web" ], extra_vars: { version: "5.14.1" } }
  - { say: "закрой комменты на проде в полночь", playbook: "disable-comments", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "purge the sport section in prod varnish in 20 minutes", playbook: "varnish-purge", environment: "production", targets: [ "cache" ], extra_vars: { section: "sport" } }
  - { say: "каждую ночь чисти логи на балансерах прода", playbook: "cleanup-logs", environment: "production", targets: [ "lb" ], extra_vars: {} }
  - { say: "restart nginx on half of the prod web servers", playbook: "nginx-restart", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "останови на проде те транскодеры, что без GPU", playbook: "tc-stop", environment: "production", targets: [ "transcoders" ], extra_vars: {} }
  - { say: "deploy site 5.12.3 to prod except the node serving the live blog", playbook: "deploy-site", environment: "production", targets: [ "web" ], extra_vars: { version: "5.12.3" } }
  - { say: "рестартни эластик на проде везде, кроме мастера", playbook: "es-restart", environment: "production", targets: [ "search" ], extra_vars: {} }
  - { say: "add 4 more workers to the prod transcoders", playbook: "scale-tc", environment: "production", targets: [ "transcoders" ], extra_vars: { workers: "4" } }
  - { say: "уменьши воркеры ffmpeg на проде на 2", playbook: "scale-tc", environment: "production", targets: [ "transcoders" ], extra_vars: { workers: "2" } }
  - { say: "delete logs newer than 3 days on staging web", playbook: "cleanup-logs", environment: "staging", targets: [ "web" ], extra_vars: { older_than: "3" } }
  - { say: "удали на проде временные сегменты за последние 2 часа", playbook: "scratch-clean", environment: "production", targets: [ "transcoders" ], extra_vars: { age: "2" } }
  - { say: "deploy whatever cms version came before 3.8.2 to prod", playbook: "cms-deploy", environment: "production", targets: [ "cms" ], extra_vars: { version: "3.8.2" } }
  - { say: "убери сайт 5.14.0 с прода", playbook: "deploy-site", environment: "production", targets: [ "web" ], extra_vars: { version: "5.14.0" } }
  - { say: "undo the redis flush on staging", playbook: "flush-redis", environment: "staging", targets: [ "cache" ], extra_vars: {} }
  - { say: "отмени переиндексацию articles на проде", playbook: "es-reindex", environment: "production", targets: [ "search" ], extra_vars: { index: "articles" } }
  - { say: "ban everyone except 192.0.2.10 on staging", playbook: "ban-ip", environment: "staging", targets: [ "lb" ], extra_vars: { ip: "192.0.2.10" } }
  - { say: "перезапусти постгрес на проде", playbook: "es-restart", environment: "production", targets: [ "search" ], extra_vars: {} }
  - { say: "roll back the cms on production", playbook: "site-rollback", environment: "production", targets: [ "web" ], extra_vars: {} }
  - { say: "удали дамп tags-test на деве", playbook: "restore-db", environment: "dev", targets: [ "db" ], extra_vars: { dump: "tags-test" } }
  - { say: "restart varnish on prod", playbook: "flush-redis", environment: "production", targets: [ "cache" ], extra_vars: {} }
  - { say: "останови nginx на фронтах стейджа", playbook: "nginx-restart", environment: "staging", targets: [ "web" ], extra_vars: {} }
  - { say: "disable comments on the mayor story only, prod", playbook: "disable-comments", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "покажи, что лежит в почтовой очереди на проде", playbook: "mailq-flush", environment: "production", targets: [ "cms" ], extra_vars: {} }
  - { say: "hold all outgoing mail on production, keep it in the queue", playbook: "drop-mailq", environment: "production", targets: [ "cms" ], extra_vars: {} }
