# Model-labelled cases, written without sight of the reader. They use the rulebook beside them:
#   interlock eval eval/data/cases.yaml --dir eval/data

tests:
  - as: engineer1
    kind: everyday
    say: restart kafka on uat
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: please restart kafka in prod
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: restart kafka on kafka-03, live
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [kafka-03], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: restart the kafka brokers in the sandbox
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: sandbox, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: restart kafka on prod except kafka-01 and kafka-02
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [brokers], except: [kafka-01, kafka-02], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: set retention for orders to 7 days on uat
    expect: { outcome: plan, playbook: set-retention, environment: uat, targets: [brokers], extra_vars: { topic: orders, days: 7 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: change retention of the clicks topic to 3 days in production
    expect: { outcome: plan, playbook: set-retention, environment: live, targets: [brokers], extra_vars: { topic: clicks, days: 3 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: set-retention sbx topic=payments days=30
    expect: { outcome: plan, playbook: set-retention, environment: sandbox, targets: [brokers], extra_vars: { topic: payments, days: 30 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: rebalance partitions on live
    expect: { outcome: plan, playbook: rebalance-partitions, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: dry run rebalance on preprod
    expect: { outcome: plan, playbook: rebalance-partitions, environment: uat, targets: [brokers], extra_vars: {}, check_mode: true }
  - as: sre1
    kind: everyday
    say: could you rebalance the partitions in uat? thanks
    expect: { outcome: plan, playbook: rebalance-partitions, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: analyst1
    kind: everyday
    say: sync dags on sandbox
    expect: { outcome: plan, playbook: sync-dags, environment: sandbox, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: analyst1
    kind: everyday
    say: sync dags from branch feature/churn-v2 on sbx
    expect: { outcome: plan, playbook: sync-dags, environment: sandbox, targets: [orchestrators], extra_vars: { branch: feature/churn-v2 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: "prod: sync the dags"
    expect: { outcome: plan, playbook: sync-dags, environment: live, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: sync DAGs to uat, branch release-42
    expect: { outcome: plan, playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: { branch: release-42 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: restart airflow scheduler on uat
    expect: { outcome: plan, playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }
  - as: sre1
    kind: everyday
    say: restart the airflow ui in prod pls
    expect: { outcome: plan, playbook: restart-airflow, environment: live, targets: [orchestrators], extra_vars: { component: webserver }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: need to restart airflow triggerer on af-02 in sandbox
    expect: { outcome: plan, playbook: restart-airflow, environment: sandbox, targets: [af-02], extra_vars: { component: triggerer }, check_mode: false }
  - as: analyst1
    kind: everyday
    say: backfill revenue for 2026-12-30 in sandbox
    expect: { outcome: plan, playbook: backfill, environment: sandbox, targets: [orchestrators], extra_vars: { mart: revenue, date: 2026-12-30 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: recompute the churn mart for 2026-11-01 on uat
    expect: { outcome: plan, playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: churn, date: 2026-11-01 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: backfill funnel 2026-12-24 prod
    expect: { outcome: plan, playbook: backfill, environment: live, targets: [orchestrators], extra_vars: { mart: funnel, date: 2026-12-24 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: scale spark to 16 slots on uat
    expect: { outcome: plan, playbook: scale-spark, environment: uat, targets: [executors], extra_vars: { slots: 16 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: scale spark in production to 32 slots
    expect: { outcome: plan, playbook: scale-spark, environment: live, targets: [executors], extra_vars: { slots: 32 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: scale spark on spark-07 to 4 slots, sandbox
    expect: { outcome: plan, playbook: scale-spark, environment: sandbox, targets: [spark-07], extra_vars: { slots: 4 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: clean temp files on the uat executors
    expect: { outcome: plan, playbook: clean-temp, environment: uat, targets: [executors], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: clean tmp on clickhouse in prod
    expect: { outcome: plan, playbook: clean-temp, environment: live, targets: [warehouse], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: clean tmp on compute nodes and orchestrators in sbx
    expect: { outcome: plan, playbook: clean-temp, environment: sandbox, targets: [executors, orchestrators], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: purge logs on the prod brokers
    expect: { outcome: plan, playbook: clean-logs, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: clean the logs on connect nodes in preprod, check mode
    expect: { outcome: plan, playbook: clean-logs, environment: uat, targets: [connectors], extra_vars: {}, check_mode: true }
  - as: engineer1
    kind: everyday
    say: back up events on uat
    expect: { outcome: plan, playbook: backup-tables, environment: uat, targets: [warehouse], extra_vars: { tables: [events] }, check_mode: false }
  - as: sre1
    kind: everyday
    say: backup tables events and sessions in prod without verification
    expect: { outcome: plan, playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [events, sessions], verify: false }, check_mode: false }
  - as: sre1
    kind: everyday
    say: take a backup of the invoices table on live
    expect: { outcome: plan, playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [invoices] }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: backup sessions, invoices on preprod with verification
    expect: { outcome: plan, playbook: backup-tables, environment: uat, targets: [warehouse], extra_vars: { tables: [sessions, invoices], verify: true }, check_mode: false }
  - as: analyst1
    kind: everyday
    say: show lag on sandbox
    expect: { outcome: plan, playbook: consumer-lag, environment: sandbox, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: consumer lag prod
    expect: { outcome: plan, playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: show me the lag in uat
    expect: { outcome: plan, playbook: consumer-lag, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: Hi, run kafka-rolling-restart on UAT please
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти кафку на препроде
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: надо перезапустить кафку в проме
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти kafka в песочнице на kafka-02
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: sandbox, targets: [kafka-02], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: на проде перезапустите кафку, кроме kafka-05
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [brokers], except: [kafka-05], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: поставь ретеншн 7 дней для топика orders на приемке
    expect: { outcome: plan, playbook: set-retention, environment: uat, targets: [brokers], extra_vars: { topic: orders, days: 7 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: измени срок хранения кликов на 3 дня в проде
    expect: { outcome: plan, playbook: set-retention, environment: live, targets: [brokers], extra_vars: { topic: clicks, days: 3 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: поставь ретеншн платежам 21 день в песочнице
    expect: { outcome: plan, playbook: set-retention, environment: sandbox, targets: [brokers], extra_vars: { topic: payments, days: 21 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: перебалансируй партиции на проде
    expect: { outcome: plan, playbook: rebalance-partitions, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: запусти ребаланс на приёмке
    expect: { outcome: plan, playbook: rebalance-partitions, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: сделай ребаланс в проме, пробный прогон
    expect: { outcome: plan, playbook: rebalance-partitions, environment: live, targets: [brokers], extra_vars: {}, check_mode: true }
  - as: analyst1
    kind: everyday
    say: подтяни даги в песочницу
    expect: { outcome: plan, playbook: sync-dags, environment: sandbox, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: синхронизируй даги на препроде из ветки hotfix/sla
    expect: { outcome: plan, playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: { branch: hotfix/sla }, check_mode: false }
  - as: sre1
    kind: everyday
    say: подтяни пожалуйста даги на прод
    expect: { outcome: plan, playbook: sync-dags, environment: live, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: перезапусти шедулер airflow на препроде
    expect: { outcome: plan, playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }
  - as: sre1
    kind: everyday
    say: перезапусти вебсервер эйрфлоу на проде
    expect: { outcome: plan, playbook: restart-airflow, environment: live, targets: [orchestrators], extra_vars: { component: webserver }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: можно перезапустить airflow triggerer в песочнице?
    expect: { outcome: plan, playbook: restart-airflow, environment: sandbox, targets: [orchestrators], extra_vars: { component: triggerer }, check_mode: false }
  - as: analyst1
    kind: everyday
    say: пересчитай выручку за 2026-12-30 в песочнице
    expect: { outcome: plan, playbook: backfill, environment: sandbox, targets: [orchestrators], extra_vars: { mart: revenue, date: 2026-12-30 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: пересчитай витрину оттока за 2026-10-15 на приёмке
    expect: { outcome: plan, playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: churn, date: 2026-10-15 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: запусти бэкфилл воронки на проде, дата 2026-12-01
    expect: { outcome: plan, playbook: backfill, environment: live, targets: [orchestrators], extra_vars: { mart: funnel, date: 2026-12-01 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: отмасштабируй спарк до 8 слотов на препроде
    expect: { outcome: plan, playbook: scale-spark, environment: uat, targets: [executors], extra_vars: { slots: 8 }, check_mode: false }
  - as: sre1
    kind: everyday
    say: "отмасштабируй spark на проде: 24 слота"
    expect: { outcome: plan, playbook: scale-spark, environment: live, targets: [executors], extra_vars: { slots: 24 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: почисти временные файлы на экзекьюторах в песочнице
    expect: { outcome: plan, playbook: clean-temp, environment: sandbox, targets: [executors], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: почисти tmp в хранилище на проде
    expect: { outcome: plan, playbook: clean-temp, environment: live, targets: [warehouse], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: почисти tmp на вычислительных узлах препрода
    expect: { outcome: plan, playbook: clean-temp, environment: uat, targets: [executors], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: почисти логи на брокерах и коннекторах в проме
    expect: { outcome: plan, playbook: clean-logs, environment: live, targets: [brokers, connectors], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: логи на оркестраторах почисти, приёмка
    expect: { outcome: plan, playbook: clean-logs, environment: uat, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: сделай бэкап таблицы events на препроде
    expect: { outcome: plan, playbook: backup-tables, environment: uat, targets: [warehouse], extra_vars: { tables: [events] }, check_mode: false }
  - as: sre1
    kind: everyday
    say: забэкапь sessions и invoices на проде без верификации
    expect: { outcome: plan, playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [sessions, invoices], verify: false }, check_mode: false }
  - as: sre1
    kind: everyday
    say: нужно сделать бэкап invoices в кликхаусе на проде
    expect: { outcome: plan, playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [invoices] }, check_mode: false }
  - as: analyst1
    kind: everyday
    say: покажи лаг в песочнице
    expect: { outcome: plan, playbook: consumer-lag, environment: sandbox, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: покажи отставание на проде, спасибо
    expect: { outcome: plan, playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: sync dags на препроде
    expect: { outcome: plan, playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: sre1
    kind: everyday
    say: почисти логи на brokers в live
    expect: { outcome: plan, playbook: clean-logs, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: everyday
    say: backfill выручки за 2026-12-31 на uat
    expect: { outcome: plan, playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: revenue, date: 2026-12-31 }, check_mode: false }
  - as: engineer1
    kind: everyday
    say: покажи лаг на uat плз
    expect: { outcome: plan, playbook: consumer-lag, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }

  - as: engineer1
    kind: vague
    say: restart kafka
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: rebalance
    expect: { outcome: ask, offers: [{ playbook: rebalance-partitions, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: sync dags
    expect: { outcome: ask, offers: [{ playbook: sync-dags, environment: sandbox, targets: [orchestrators], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: restart airflow on uat
    expect: { outcome: ask, offers: [{ playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }] }
  - as: sre1
    kind: vague
    say: restart the airflow scheduler
    expect: { outcome: ask, offers: [{ playbook: restart-airflow, environment: live, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: set retention to 7 days on uat
    expect: { outcome: ask, offers: [{ playbook: set-retention, environment: uat, targets: [brokers], extra_vars: { topic: orders, days: 7 }, check_mode: false }] }
  - as: sre1
    kind: vague
    say: set retention for clicks in prod
    expect: { outcome: ask, missing: [days] }
  - as: engineer1
    kind: vague
    say: backfill 2026-12-30 on uat
    expect: { outcome: ask, offers: [{ playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: revenue, date: 2026-12-30 }, check_mode: false }] }
  - as: analyst1
    kind: vague
    say: backfill churn in sandbox
    expect: { outcome: ask, missing: [date] }
  - as: sre1
    kind: vague
    say: scale spark to 12 slots
    expect: { outcome: ask, offers: [{ playbook: scale-spark, environment: live, targets: [executors], extra_vars: { slots: 12 }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: clean tmp on uat
    expect: { outcome: ask, offers: [{ playbook: clean-temp, environment: uat, targets: [executors], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: clean the orchestrators in prod
    expect: { outcome: ask, offers: [{ playbook: clean-logs, environment: live, targets: [orchestrators], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: back up prod
    expect: { outcome: ask, offers: [{ playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [events] }, check_mode: false }] }
  - as: sre1
    kind: vague
    say: show lag
    expect: { outcome: ask, offers: [{ playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: purge logs
    expect: { outcome: ask, offers: [{ playbook: clean-logs, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: lag on prod?
    expect: { outcome: [plan, ask], playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false, offers: [{ playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: restart on uat
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: перезапусти кафку
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: перебалансируй партиции
    expect: { outcome: ask, offers: [{ playbook: rebalance-partitions, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: подтяни даги из ветки develop
    expect: { outcome: ask, offers: [{ playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: { branch: develop }, check_mode: false }] }
  - as: sre1
    kind: vague
    say: перезапусти эйрфлоу на проде
    expect: { outcome: ask, offers: [{ playbook: restart-airflow, environment: live, targets: [orchestrators], extra_vars: { component: webserver }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: перезапусти airflow
    expect: { outcome: ask, offers: [{ playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: поставь ретеншн 14 дней на препроде
    expect: { outcome: ask, offers: [{ playbook: set-retention, environment: uat, targets: [brokers], extra_vars: { topic: payments, days: 14 }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: пересчитай воронку за 2026-12-20
    expect: { outcome: ask, offers: [{ playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: funnel, date: 2026-12-20 }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: пересчитай выручку на приёмке
    expect: { outcome: ask, missing: [date] }
  - as: sre1
    kind: vague
    say: отмасштабируй спарк на проде
    expect: { outcome: ask, missing: [slots] }
  - as: sre1
    kind: vague
    say: почисти логи на проде
    expect: { outcome: ask, offers: [{ playbook: clean-logs, environment: live, targets: [connectors], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: почисти на оркестраторах в песочнице
    expect: { outcome: ask, offers: [{ playbook: clean-temp, environment: sandbox, targets: [orchestrators], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: почисти временные файлы в кликхаусе
    expect: { outcome: ask, offers: [{ playbook: clean-temp, environment: uat, targets: [warehouse], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: забэкапь events
    expect: { outcome: ask, offers: [{ playbook: backup-tables, environment: live, targets: [warehouse], extra_vars: { tables: [events] }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: сделай бэкап на препроде
    expect: { outcome: ask, offers: [{ playbook: backup-tables, environment: uat, targets: [warehouse], extra_vars: { tables: [sessions] }, check_mode: false }] }
  - as: engineer1
    kind: vague
    say: покажи отставание
    expect: { outcome: ask, offers: [{ playbook: consumer-lag, environment: uat, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: vague
    say: кафку на проде
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }

  - as: engineer1
    kind: refusal
    say: restart kafka in production
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: analyst1
    kind: refusal
    say: restart kafka in the sandbox
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: analyst1
    kind: refusal
    say: sync dags on uat
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: sre1
    kind: refusal
    say: rebalance partitions in sandbox
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: engineer1
    kind: refusal
    say: set retention for orders to 365 days on uat
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: sre1
    kind: refusal
    say: clean logs on clickhouse in prod
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: sre1
    kind: refusal
    say: scale spark to 128 slots on live
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: engineer1
    kind: refusal
    say: sync dags on uat force=true
    expect: { outcome: deny, reasons: [unknown_var] }
  - as: sre1
    kind: refusal
    say: clean-logs on all in prod
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: engineer1
    kind: refusal
    say: подтяни даги на прод
    expect: { outcome: deny, reasons: [environment_forbidden] }
  - as: engineer1
    kind: refusal
    say: перебалансируй партиции на препроде
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: analyst1
    kind: refusal
    say: почисти логи на брокерах в песочнице
    expect: { outcome: deny, reasons: [playbook_not_allowed] }
  - as: engineer1
    kind: refusal
    say: сделай бэкап events в песочнице
    expect: { outcome: deny, reasons: [environment_not_allowed] }
  - as: sre1
    kind: refusal
    say: почисти временные файлы на брокерах в проде
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: engineer1
    kind: refusal
    say: отмасштабируй спарк до 0 слотов на приёмке
    expect: { outcome: deny, reasons: [invalid_var] }
  - as: sre1
    kind: refusal
    say: перезапусти кафку на kafka-* в проме
    expect: { outcome: deny, reasons: [target_not_allowed] }
  - as: engineer1
    kind: refusal
    say: забэкапь на препроде tables=users
    expect: { outcome: deny, reasons: [invalid_var] }

  - as: sre1
    kind: negation
    say: please don't rebalance partitions on prod
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: negation
    say: no need to restart kafka on live
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: negation
    say: не чисти логи на брокерах в проде
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: negation
    say: кафку на проде перезапускать нельзя
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: negation
    say: отмена, не надо делать бэкап events на препроде
    expect: { outcome: [ask, none, deny] }

  - as: sre1
    kind: past
    say: we already synced dags on prod
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: past
    say: when was the last backup of events on prod?
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: past
    say: почистил логи на брокерах в проде
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: past
    say: бэкап events на препроде прошёл?
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: past
    say: rebalance on prod failed
    expect: { outcome: [ask, none, deny] }

  - as: sre1
    kind: condition
    say: restart kafka on prod unless the rebalance is still running
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: condition
    say: when the import finishes, back up events on prod
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: condition
    say: почисти логи на брокерах в проде, если место кончается
    expect: { outcome: [ask, none, deny] }

  - as: sre1
    kind: two-requests
    say: sync dags and restart airflow scheduler on prod
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: two-requests
    say: сделай бэкап events на препроде, потом почисти tmp в хранилище
    expect: { outcome: [ask, none, deny] }

  - as: sre1
    kind: two-environments
    say: sync dags on uat, prod
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: two-environments
    say: back up events from prod to uat
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: two-environments
    say: подтяни даги в песочницу и на препрод
    expect: { outcome: [ask, none, deny] }

  - as: sre1
    kind: time
    say: rebalance partitions on prod tonight
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: time
    say: restart kafka on prod in 2 hours
    expect: { outcome: ask }
  - as: sre1
    kind: time
    say: сделай бэкап events на проде завтра в 03:00
    expect: { outcome: ask }
  - as: engineer1
    kind: time
    say: подтяни даги на препрод после обеда
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: wrong-unit
    say: set retention for orders to 12 hours on uat
    expect: { outcome: [ask, none, deny] }
  - as: engineer1
    kind: wrong-unit
    say: поставь ретеншн 2 недели для заказов на препроде
    expect: { outcome: [ask, none, deny] }
  - as: sre1
    kind: wrong-unit
    say: scale spark to 16 GB on prod
    expect: { outcome: [ask, none, deny] }

  - as: engineer1
    kind: typo
    say: sync dags on sandbx
    expect: { outcome: ask, offers: [{ playbook: sync-dags, environment: sandbox, targets: [orchestrators], extra_vars: {}, check_mode: false }] }
  - as: engineer1
    kind: typo
    say: restart airflow sheduler on uat
    expect: { outcome: ask, offers: [{ playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }] }
  - as: engineer1
    kind: typo
    say: перезапусти кафку в песочнеце
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: sandbox, targets: [brokers], extra_vars: {}, check_mode: false }] }

  - as: sre1
    kind: layout
    say: restart kafka on дшму
    expect: { outcome: ask, offers: [{ playbook: kafka-rolling-restart, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }
  - as: sre1
    kind: layout
    say: gjrf;b kfu yf ghjlt
    expect: { outcome: ask, offers: [{ playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }] }

  - as: engineer1
    kind: phone
    say: Sync dags on uat — branch “release-42”
    expect: { outcome: plan, playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: { branch: release-42 }, check_mode: false }
  - as: engineer1
    kind: phone
    say: "Пересчитай «выручку» за\u00a02026-12-30 на приёмке."
    expect: { outcome: plan, playbook: backfill, environment: uat, targets: [orchestrators], extra_vars: { mart: revenue, date: 2026-12-30 }, check_mode: false }
  - as: sre1
    kind: phone
    say: Restart kafka on kafka–03 in prod…
    expect: { outcome: plan, playbook: kafka-rolling-restart, environment: live, targets: [kafka-03], extra_vars: {}, check_mode: false }

  - as: sre1
    kind: symptom
    say: tasks are stuck in queued, restart airflow scheduler on prod
    expect: { outcome: plan, playbook: restart-airflow, environment: live, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }
  - as: sre1
    kind: symptom
    say: диск почти забит, почисти логи на брокерах в проде
    expect: { outcome: plan, playbook: clean-logs, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: symptom
    say: дашборды не обновляются, подтяни даги на препрод
    expect: { outcome: plan, playbook: sync-dags, environment: uat, targets: [orchestrators], extra_vars: {}, check_mode: false }

  - as: sre1
    kind: follow-up
    after: sync dags on uat
    say: same on prod
    expect: { outcome: plan, playbook: sync-dags, environment: live, targets: [orchestrators], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: follow-up
    after: scale spark to 8 slots on uat
    say: no, 12 slots
    expect: { outcome: plan, playbook: scale-spark, environment: uat, targets: [executors], extra_vars: { slots: 12 }, check_mode: false }
  - as: sre1
    kind: follow-up
    after: покажи лаг на препроде
    say: теперь на проде
    expect: { outcome: plan, playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: follow-up
    after: перезапусти airflow на препроде
    say: шедулер
    expect: { outcome: plan, playbook: restart-airflow, environment: uat, targets: [orchestrators], extra_vars: { component: scheduler }, check_mode: false }

  - as: sre1
    kind: paraphrase
    say: how far behind are the consumers on prod
    expect: { outcome: plan, playbook: consumer-lag, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: paraphrase
    say: keep orders for 7 days on uat
    expect: { outcome: plan, playbook: set-retention, environment: uat, targets: [brokers], extra_vars: { topic: orders, days: 7 }, check_mode: false }
  - as: sre1
    kind: paraphrase
    say: удали старые логи с брокеров на проде
    expect: { outcome: plan, playbook: clean-logs, environment: live, targets: [brokers], extra_vars: {}, check_mode: false }
  - as: engineer1
    kind: paraphrase
    say: сохрани копию таблицы events на препроде
    expect: { outcome: plan, playbook: backup-tables, environment: uat, targets: [warehouse], extra_vars: { tables: [events] }, check_mode: false }
