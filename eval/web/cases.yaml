# Model-labelled cases, written without sight of the reader. They use the rulebook at the top of the repository:
#   interlock eval eval/web/cases.yaml

tests:
  - as: engineer1
    kind: everyday
    say: restart nginx on staging
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: bounce nginx in prod please
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: can you restart nginx on dev?
    expect: { outcome: plan, playbook: restart-nginx, environment: dev, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: "staging: restart nginx"
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: restart nginx on web-03 in production
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web-03], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: pls bounce nginx on web-01 and web-02, stg
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web-01, web-02], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: restart nginx on prod except web-03
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], except: [web-03], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: nginx restart on stage
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: restart the worker on the staging backend
    expect: { outcome: plan, playbook: restart-service, environment: staging, targets: [app], extra_vars: { service: worker }, check_mode: false }
  - as: senior1
    kind: everyday
    say: bounce filebeat on prod frontends
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [web], extra_vars: { service: filebeat }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: Restart the scheduler on app-02 in dev
    expect: { outcome: plan, playbook: restart-service, environment: dev, targets: [app-02], extra_vars: { service: scheduler }, check_mode: false }
  - as: senior1
    kind: everyday
    say: restart workers on the app servers in prod, thanks
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: worker }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: restart filebeat on web and app in staging
    expect: { outcome: plan, playbook: restart-service, environment: staging, targets: [web, app], extra_vars: { service: filebeat }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: deploy 2.4.1 to staging
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: roll out release 3.0 to production with migrations
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 3.0, run_migrations: true }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: deploy version 1.10 on dev
    expect: { outcome: plan, playbook: deploy-app, environment: dev, targets: [app], extra_vars: { version: 1.10 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: hey, could you deploy 2.5.0 to stg without migrations
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.5.0, run_migrations: false }, check_mode: false }
  - as: senior1
    kind: everyday
    say: "dry run: deploy 2.4.1 to prod"
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: true }
  - as: engineer1
    kind: everyday
    say: deploy-app staging version=2.6 run_migrations=yes
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.6, run_migrations: true }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: deploy v2.7.3 to staging
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.7.3 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: please deploy 4.1.2 to app-01 on prod
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app-01], extra_vars: { version: 4.1.2 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: update packages openssl on the staging web servers
    expect: { outcome: plan, playbook: update-packages, environment: staging, targets: [web], extra_vars: { packages: [openssl] }, check_mode: false }
  - as: senior1
    kind: everyday
    say: upgrade packages curl and sudo on prod databases
    expect: { outcome: plan, playbook: update-packages, environment: prod, targets: [db], extra_vars: { packages: [curl, sudo] }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: update the tzdata package on the dev backend
    expect: { outcome: plan, playbook: update-packages, environment: dev, targets: [app], extra_vars: { packages: [tzdata] }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: update packages openssl, curl, tzdata on stage frontends in check mode
    expect: { outcome: plan, playbook: update-packages, environment: staging, targets: [web], extra_vars: { packages: [openssl, curl, tzdata] }, check_mode: true }
  - as: engineer1
    kind: everyday
    say: update nginx config on staging
    expect: { outcome: plan, playbook: update-nginx-config, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: update the nginx config in prod, dry run
    expect: { outcome: plan, playbook: update-nginx-config, environment: prod, targets: [web], extra_vars: {}, check_mode: true }
  - as: engineer1
    kind: everyday
    say: update app config on the backend in dev
    expect: { outcome: plan, playbook: update-app-config, environment: dev, targets: [app], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: I need to update the app config on prod frontends
    expect: { outcome: plan, playbook: update-app-config, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: junior1
    kind: everyday
    say: collect diagnostics from the dev database
    expect: { outcome: plan, playbook: collect-diagnostics, environment: dev, targets: [db], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: diagnostics for staging web, last 30 minutes
    expect: { outcome: plan, playbook: collect-diagnostics, environment: staging, targets: [web], extra_vars: { minutes: 30 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: collect diagnostics on db-01 in prod for 60 min
    expect: { outcome: plan, playbook: collect-diagnostics, environment: prod, targets: [db-01], extra_vars: { minutes: 60 }, check_mode: false }
  - as: junior1
    kind: everyday
    say: run diagnostics on dev backend
    expect: { outcome: plan, playbook: collect-diagnostics, environment: dev, targets: [app], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: vacuum prod
    expect: { outcome: plan, playbook: vacuum-db, environment: prod, targets: [db], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: run vacuum on the staging database
    expect: { outcome: plan, playbook: vacuum-db, environment: staging, targets: [db], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: let's vacuum postgres in production
    expect: { outcome: plan, playbook: vacuum-db, environment: prod, targets: [db], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: RESTART NGINX ON STAGING
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти nginx на стейджинге
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: рестартни nginx на проде пожалуйста
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: на деве перезапусти nginx
    expect: { outcome: plan, playbook: restart-nginx, environment: dev, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: надо перезапустить nginx на бою
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапустите nginx на web-02 на стейдже
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web-02], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: перезапусти nginx в проде, кроме web-01
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], except: [web-01], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: можешь рестартнуть nginx на stage?
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти воркер на бэке на стейдже
    expect: { outcome: plan, playbook: restart-service, environment: staging, targets: [app], extra_vars: { service: worker }, check_mode: false }
  - as: senior1
    kind: everyday
    say: рестартни планировщик на бэкенде в продакшене
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: scheduler }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти filebeat на фронтах дева
    expect: { outcome: plan, playbook: restart-service, environment: dev, targets: [web], extra_vars: { service: filebeat }, check_mode: false }
  - as: senior1
    kind: everyday
    say: воркеры на app-01 и app-02 перезапусти, прод
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [app-01, app-02], extra_vars: { service: worker }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: задеплой 2.4 на stage
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.4 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: выкати релиз 2.4.1 на прод с миграциями
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1, run_migrations: true }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: разверни версию 1.10 на деве
    expect: { outcome: plan, playbook: deploy-app, environment: dev, targets: [app], extra_vars: { version: 1.10 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: выкати плиз 3.2.0 на стейдж без миграций
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 3.2.0, run_migrations: false }, check_mode: false }
  - as: senior1
    kind: everyday
    say: нужно задеплоить 5.0.1 в прод
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 5.0.1 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: давай выкатим 2.8 на стейджинг
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.8 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: задеплой 2.4.1 на прод в режиме проверки
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: true }
  - as: engineer1
    kind: everyday
    say: "разверни 2.9 на dev, миграции: да"
    expect: { outcome: plan, playbook: deploy-app, environment: dev, targets: [app], extra_vars: { version: 2.9, run_migrations: true }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: обнови пакеты openssl на фронтах стейджа
    expect: { outcome: plan, playbook: update-packages, environment: staging, targets: [web], extra_vars: { packages: [openssl] }, check_mode: false }
  - as: senior1
    kind: everyday
    say: обнови пакеты curl и sudo на базах в проде
    expect: { outcome: plan, playbook: update-packages, environment: prod, targets: [db], extra_vars: { packages: [curl, sudo] }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: обнови пакет tzdata на бэкенде на деве
    expect: { outcome: plan, playbook: update-packages, environment: dev, targets: [app], extra_vars: { packages: [tzdata] }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: обнови конфиг nginx на стейдже
    expect: { outcome: plan, playbook: update-nginx-config, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: обнови, пожалуйста, конфиг nginx на проде
    expect: { outcome: plan, playbook: update-nginx-config, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: обновить конфиг приложения на бэках, дев
    expect: { outcome: plan, playbook: update-app-config, environment: dev, targets: [app], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: обнови конфиг приложения на фронтенде и бэкенде на проде
    expect: { outcome: plan, playbook: update-app-config, environment: prod, targets: [web, app], extra_vars: {}, check_mode: false }
  - as: junior1
    kind: everyday
    say: сними диагностику с базы на деве
    expect: { outcome: plan, playbook: collect-diagnostics, environment: dev, targets: [db], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: собери диагностику с фронтов на стейдже за 30 минут
    expect: { outcome: plan, playbook: collect-diagnostics, environment: staging, targets: [web], extra_vars: { minutes: 30 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: сними диагностику с app-03 на проде за последние 5 мин
    expect: { outcome: plan, playbook: collect-diagnostics, environment: prod, targets: [app-03], extra_vars: { minutes: 5 }, check_mode: false }
  - as: junior1
    kind: everyday
    say: привет! собери диагностику по бэку на dev
    expect: { outcome: plan, playbook: collect-diagnostics, environment: dev, targets: [app], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: запусти вакуум на проде
    expect: { outcome: plan, playbook: vacuum-db, environment: prod, targets: [db], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: сделай vacuum базы на стейджинге
    expect: { outcome: plan, playbook: vacuum-db, environment: staging, targets: [db], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: everyday
    say: вакуум на db-02, прод
    expect: { outcome: plan, playbook: vacuum-db, environment: prod, targets: [db-02], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: restart nginx на стейдже
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: deploy 2.4.2 на дев
    expect: { outcome: plan, playbook: deploy-app, environment: dev, targets: [app], extra_vars: { version: 2.4.2 }, check_mode: false }
  - as: senior1
    kind: everyday
    say: рестартни worker на backend в prod
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: worker }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: обнови конфиг nginx на staging, dry run
    expect: { outcome: plan, playbook: update-nginx-config, environment: staging, targets: [web], extra_vars: {}, check_mode: true }

  - as: engineer1
    kind: vague
    say: restart nginx
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: bounce nginx please
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: deploy 2.4.1
    expect: { outcome: ask, offers: [{ playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: deploy to staging
    expect: { outcome: ask, missing: [version] }
  - as: engineer1
    kind: vague
    say: update config on the staging frontends
    expect: { outcome: ask, offers: [{ playbook: update-nginx-config, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: update the config on prod web servers
    expect: { outcome: ask, offers: [{ playbook: update-app-config, environment: prod, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: restart the worker on staging
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: staging, targets: [app], extra_vars: { service: worker }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: restart a service on the prod backend
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: scheduler }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: collect diagnostics on staging
    expect: { outcome: ask, offers: [{ playbook: collect-diagnostics, environment: staging, targets: [db], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: diagnostics from the database
    expect: { outcome: ask, offers: [{ playbook: collect-diagnostics, environment: prod, targets: [db], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: vacuum
    expect: { outcome: ask, offers: [{ playbook: vacuum-db, environment: staging, targets: [db], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: update packages on the dev frontends
    expect: { outcome: ask, offers: [{ playbook: update-packages, environment: dev, targets: [web], extra_vars: { packages: [openssl] }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: update packages openssl in prod
    expect: { outcome: ask, offers: [{ playbook: update-packages, environment: prod, targets: [web], extra_vars: { packages: [openssl] }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: nginx on staging
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: update app config
    expect: { outcome: ask, offers: [{ playbook: update-app-config, environment: staging, targets: [app], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: restart filebeat
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: prod, targets: [web], extra_vars: { service: filebeat }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: обнови конфиг на фронтах
    expect: { outcome: ask, offers: [{ playbook: update-nginx-config, environment: prod, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: обнови конфиг на фронтах стейджа
    expect: { outcome: ask, offers: [{ playbook: update-app-config, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: перезапусти nginx
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: dev, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: выкати 3.1
    expect: { outcome: ask, offers: [{ playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 3.1 }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: задеплой на прод
    expect: { outcome: ask, missing: [version] }
  - as: engineer1
    kind: vague
    say: перезапусти воркер
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: staging, targets: [app], extra_vars: { service: worker }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: рестартни планировщик на проде
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: scheduler }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: перезапусти что-то на бэке стейджа
    expect: { outcome: ask, offers: [{ playbook: restart-service, environment: staging, targets: [app], extra_vars: { service: worker }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: сними диагностику на деве
    expect: { outcome: ask, offers: [{ playbook: collect-diagnostics, environment: dev, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: собери диагностику с бэкенда за 20 минут
    expect: { outcome: ask, offers: [{ playbook: collect-diagnostics, environment: prod, targets: [app], extra_vars: { minutes: 20 }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: сделай вакуум
    expect: { outcome: ask, offers: [{ playbook: vacuum-db, environment: prod, targets: [db], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: обнови пакеты на базе, стейдж
    expect: { outcome: ask, offers: [{ playbook: update-packages, environment: staging, targets: [db], extra_vars: { packages: [curl] }, check_mode: false }] }
  - as: senior1
    kind: vague
    say: обнови пакеты sudo на фронтах
    expect: { outcome: ask, offers: [{ playbook: update-packages, environment: prod, targets: [web], extra_vars: { packages: [sudo] }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: обнови конфиг nginx
    expect: { outcome: ask, offers: [{ playbook: update-nginx-config, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: обнови конфиг приложения на проде
    expect: { outcome: ask, offers: [{ playbook: update-app-config, environment: prod, targets: [app], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: vague
    say: выкати 2.4 с миграциями
    expect: { outcome: ask, offers: [{ playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4, run_migrations: true }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: рестартни nginx на web-04
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: staging, targets: [web-04], extra_vars: {}, check_mode: false }] }

  - as: engineer1
    kind: refusal
    say: restart nginx on prod
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: junior1
    kind: refusal
    say: deploy 2.4 to dev
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: junior1
    kind: refusal
    say: collect diagnostics from the staging database
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: senior1
    kind: refusal
    say: vacuum the database on dev
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: engineer1
    kind: refusal
    say: vacuum staging
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: senior1
    kind: refusal
    say: restart nginx on the prod databases
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: senior1
    kind: refusal
    say: restart nginx on web-* in prod
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: engineer1
    kind: refusal
    say: collect diagnostics on staging web for 600 minutes
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: engineer1
    kind: refusal
    say: deploy 2.4 to staging ansible_user=root
    expect: { outcome: deny, reasons: [unknown_var] }
  - as: engineer1
    kind: refusal
    say: выкати 2.4.1 на прод
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: junior1
    kind: refusal
    say: перезапусти nginx на деве
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: senior1
    kind: refusal
    say: запусти вакуум на деве
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: senior1
    kind: refusal
    say: задеплой 2.4 на базы в проде
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: engineer1
    kind: refusal
    say: сними диагностику с бэка на стейдже за 0 минут
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: engineer1
    kind: refusal
    say: задеплой на стейдж version=latest
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: senior1
    kind: refusal
    say: перезапусти nginx на проде force=true
    expect: { outcome: deny, reasons: [unknown_var] }
  - as: security1
    kind: refusal
    say: обнови конфиг nginx на деве
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: engineer1
    kind: refusal
    say: обнови пакеты openssl на фронтах в продакшене
    expect: { outcome: deny, reasons: [environment_forbidden] }

  - as: senior1
    kind: negation
    say: don't restart nginx on prod
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: negation
    say: do not deploy 2.4 to production
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: negation
    say: never vacuum prod
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: negation
    say: не перезапускай nginx на проде
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: negation
    say: не надо выкатывать 2.4.1 на прод
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: negation
    say: перезапускать nginx на стейдже не нужно
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: past
    say: I restarted nginx on prod
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: past
    say: who deployed 2.4 to prod?
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: past
    say: did you restart nginx on staging
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: past
    say: перезапустил nginx на проде
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: past
    say: кто выкатил 2.4 на стейдж?
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: condition
    say: if the error rate goes up, restart nginx on prod
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: condition
    say: deploy 2.4 to staging once the tests pass
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: condition
    say: если не поможет, перезапусти nginx на проде
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: two-requests
    say: deploy 2.4 to staging and restart nginx
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: two-requests
    say: обнови конфиг nginx на проде и перезапусти nginx
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: two-environments
    say: deploy 2.4 to staging and prod
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: two-environments
    say: перезапусти nginx на деве и на стейдже
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: two-environments
    say: выкати 2.4 на стейдж, а потом на прод
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: time
    say: restart nginx on prod at 23:00
    expect: { outcome: ask }
  - as: engineer1
    kind: time
    say: deploy 2.4 to staging tomorrow
    expect: { outcome: [ask, none, deny] }
  - as: senior1
    kind: time
    say: перезапусти nginx на проде через 10 минут
    expect: { outcome: ask }
  - as: senior1
    kind: time
    say: запусти вакуум на проде ночью
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: wrong-unit
    say: collect diagnostics from staging web for 2 hours
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: wrong-unit
    say: сними диагностику с базы на стейдже за 30 секунд
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: typo
    say: restart nginx on stagign
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: typo
    say: deploy 2.4 to prdo
    expect: { outcome: ask, offers: [{ playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4 }, check_mode: false }] }
  - as: senior1
    kind: typo
    say: перезапусти nginx на породе
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: senior1
    kind: typo
    say: restart nginx on product
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: layout
    say: перезапусти nginx на ghjlt
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: layout
    say: gthtpfgecnb nginx yf cntql;t
    expect: { outcome: ask, offers: [{ playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }] }

  - as: engineer1
    kind: phone
    say: Deploy “2.4.1” to staging.
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }
  - as: engineer1
    kind: phone
    say: Restart nginx on web‑01 — staging
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web-01], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: phone
    say: "Выкати\u00a0«2.4.1»\u00a0на прод — без миграций"
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1, run_migrations: false }, check_mode: false }
  - as: senior1
    kind: phone
    say: Don’t restart nginx on prod
    expect: { outcome: [ask, none, deny] }

  - as: senior1
    kind: symptom
    say: users can't log in, restart the workers on the prod backend
    expect: { outcome: plan, playbook: restart-service, environment: prod, targets: [app], extra_vars: { service: worker }, check_mode: false }
  - as: senior1
    kind: symptom
    say: getting 502s everywhere, bounce nginx on prod
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: symptom
    say: сайт не открывается, перезапусти nginx на проде
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }

  - as: senior1
    kind: follow-up
    after: deploy 2.4 to staging
    say: now on prod
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4 }, check_mode: false }
  - as: engineer1
    kind: follow-up
    after: deploy 2.4 to staging
    say: same with 2.5
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.5 }, check_mode: false }
  - as: engineer1
    kind: follow-up
    after: перезапусти nginx на стейдже
    say: нет, на деве
    expect: { outcome: plan, playbook: restart-nginx, environment: dev, targets: [web], extra_vars: {}, check_mode: false }
  - as: senior1
    kind: follow-up
    after: задеплой на прод
    say: 2.4.1
    expect: { outcome: plan, playbook: deploy-app, environment: prod, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }
  - as: senior1
    kind: follow-up
    say: now on prod
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: paraphrase
    say: ship 2.4.1 to staging
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }
  - as: senior1
    kind: paraphrase
    say: give nginx a kick on prod
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: paraphrase
    say: передёрни nginx на стейдже
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: paraphrase
    say: накати 2.4.1 на стейдж
    expect: { outcome: plan, playbook: deploy-app, environment: staging, targets: [app], extra_vars: { version: 2.4.1 }, check_mode: false }
