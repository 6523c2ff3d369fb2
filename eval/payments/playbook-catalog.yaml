x-all: &all { environments: [test, preprod, production], roles: [ops] }
x-service: &service { required: true, choices: [gateway, billing, antifraud, ledger] }
x-ip: &ip { required: true, pattern: '\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?' }
x-login: &login { required: true, pattern: '[a-z][a-z0-9._-]{1,31}' }

targets:
  lb: { group: haproxy, phrases: [balancers, балансеры] }
  app: { group: java_apps, phrases: [app servers] }
  kafka: { group: kafka_brokers, phrases: [кафка] }
  rabbit: { group: rabbitmq, phrases: [rabbitmq, кролик] }
  mysql: { group: mysql, phrases: [база] }
  es: { group: elasticsearch, phrases: [elastic, эластик] }

playbooks:
  haproxy-reload: { <<: *all, template: HAProxy reload, targets: [lb], description: Graceful reload of HAProxy config, phrases: [reload haproxy] }
  restart-haproxy: { <<: *all, template: HAProxy restart, targets: [lb], description: "Full restart, drops connections" }
  node-drain: { <<: *all, template: Drain backend, targets: [app], description: Take app nodes out of the balancer, phrases: [drain, выведи ноду] }
  node-undrain: { <<: *all, template: Undrain backend, targets: [app] }
  svc-restart: { <<: *all, template: Java restart, targets: [app], description: { en: Restart a Java service, ru: Перезапуск Java-сервиса }, vars: { service: *service }, phrases: [restart service, перезапусти] }
  stop-svc: { <<: *all, template: Java stop, targets: [app], description: Stop a Java service, vars: { service: *service }, phrases: [останови] }
  start-svc: { <<: *all, template: Java start, targets: [app], vars: { service: *service } }
  deploy-svc:
    <<: *all
    template: Java deploy
    targets: [app]
    description: { en: Deploy a service release, ru: Выкладка релиза сервиса }
    phrases: [deploy, выкати]
    vars:
      service: *service
      version: { required: true, pattern: '\d+\.\d+\.\d+(-rc\d+)?', phrases: [версия] }
      migrate: { type: bool, default: true, description: Run Liquibase migrations }
  svc-rollback: { <<: *all, template: Java rollback, targets: [app], description: Back to the previous release, vars: { service: *service }, phrases: [rollback, откати] }
  kafka-rr:
    <<: *all
    template: Kafka rolling restart
    targets: [kafka]
    description: Rolling restart of brokers
    phrases: [restart kafka, rolling restart]
    vars:
      pause: { type: int, default: 60, min: 10, max: 1800, unit: seconds, description: Wait between brokers }
  kafka-rebalance: { <<: *all, template: Kafka leader election, targets: [kafka], description: Preferred leader election }
  topic-retention:
    <<: *all
    template: Kafka topic retention
    targets: [kafka]
    description: Set retention of a topic
    vars:
      topic: { required: true, pattern: '[a-z][a-z0-9._-]+', phrases: [топик] }
      retention: { type: int, required: true, min: 1, max: 2160, unit: hours }
  rmq-restart: { <<: *all, template: RabbitMQ restart, targets: [rabbit] }
  purge-rmq-queue:
    <<: *all
    template: RabbitMQ purge
    targets: [rabbit]
    description: Drop all messages in a queue
    phrases: [purge queue]
    vars:
      queue: { required: true, pattern: '[a-z][a-z0-9._-]+' }
  mysql-backup:
    <<: *all
    template: MySQL xtrabackup
    targets: [mysql]
    description: { en: Back up MySQL, ru: Бэкап MySQL }
    phrases: [backup, бэкап]
    vars:
      mode: { default: full, choices: [full, incremental] }
      upload: { type: bool, default: true, description: Copy to S3, phrases: [s3] }
  restore-mysql: { <<: *all, template: MySQL restore, targets: [mysql], description: Restore from the latest backup }
  repl-status: { <<: *all, template: MySQL replication status, targets: [mysql], read_only: true, show_output: true, description: Replication state and lag, phrases: [replication lag] }
  es-idx-cleanup:
    <<: *all
    template: ES curator
    targets: [es]
    description: Delete old indices
    phrases: [old indices]
    vars:
      older_than: { type: int, default: 30, min: 1, max: 730, unit: days, phrases: [старше] }
  clean-logs:
    <<: *all
    template: Log cleanup
    targets: [lb, app, kafka, rabbit, es]
    description: Delete old log files from disk
    phrases: [почисти логи]
    vars:
      days: { type: int, default: 14, min: 1, max: 365, unit: days }
  cert-renew:
    <<: *all
    template: TLS renew
    targets: [lb, kafka, rabbit, es]
    description: { en: Renew TLS certificates, ru: Перевыпуск сертификатов }
    phrases: [renew certs, обнови серты]
    vars:
      force: { type: bool, default: false, description: Even if not due }
  check-certs: { <<: *all, template: TLS expiry, targets: [lb, kafka, rabbit, es], read_only: true, show_output: true, description: Show certificate expiry dates, phrases: [cert expiry] }
  fw-block:
    <<: *all
    template: Firewall block
    targets: [lb]
    description: Block an address at the edge
    phrases: [block ip, забань]
    vars:
      ip: *ip
      duration: { type: int, min: 1, max: 43200, unit: minutes, description: Permanent if unset }
  fw-unblock: { <<: *all, template: Firewall unblock, targets: [lb], description: Remove an address from the blocklist, vars: { ip: *ip } }
  usr-lock: { <<: *all, template: Lock account, targets: [app], description: Disable an SSH account, vars: { login: *login }, phrases: [lock user, заблокируй учетку] }
  unlock-user: { <<: *all, template: Unlock account, targets: [app], description: Re-enable a locked account, vars: { login: *login } }
  add-user:
    <<: *all
    template: Create account
    targets: [app]
    description: Create an SSH account
    phrases: [заведи пользователя]
    vars:
      login: *login
      sudo: { type: bool, default: false }
