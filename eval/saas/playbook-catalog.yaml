x-all: &all { environments: [dev, staging, prod-eu, prod-us], roles: [ops] }

targets:
  web: { group: webservers, phrases: [frontends, фронты] }
  app: { group: appservers, phrases: [backend, бэкенд] }
  workers: { group: workers, phrases: [воркеры] }
  db: { group: postgres, phrases: [postgres, база] }
  redis: { group: redis }
  lb: { group: balancers, phrases: [load balancers, балансеры] }

playbooks:
  nginx-restart: { <<: *all, template: Restart nginx, targets: [web], description: Full restart of nginx }
  reload-nginx: { <<: *all, template: nginx reload, targets: [web], description: Graceful nginx config reload, phrases: [reload nginx, перечитай конфиг] }
  app-restart: { <<: *all, template: App restart, targets: [app], description: { en: Restart the application service, ru: Перезапуск приложения }, phrases: [restart app] }
  deploy:
    <<: *all
    template: Deploy application
    targets: [app]
    description: { en: Deploy a release, ru: Выкладка релиза }
    phrases: [ship, выкати]
    vars:
      version: { required: true, pattern: '\d+\.\d+(\.\d+)?(-rc\d+)?', phrases: [версия] }
      migrate: { type: bool, default: true, description: Run DB migrations, phrases: [миграции] }
      strategy: { choices: [rolling, canary, parallel], default: rolling }
  app-rollback:
    <<: *all
    template: Rollback application
    targets: [app]
    description: Roll back to the previous or a given release
    phrases: [roll back, откати]
    vars:
      to_version: { pattern: '\d+\.\d+(\.\d+)?(-rc\d+)?' }
  workers-stop:
    <<: *all
    template: Workers - stop
    targets: [workers]
    description: Stop background job workers
    phrases: [stop workers]
    vars:
      force: { type: bool, default: false, description: Do not wait for running jobs }
  start-workers: { <<: *all, template: Workers - start, targets: [workers] }
  wrk-restart: { <<: *all, template: Workers - restart, targets: [workers], description: Restart background job workers, phrases: [перезапусти воркеры] }
  scale-queue:
    <<: *all
    template: Queue concurrency
    targets: [workers]
    description: Set the number of worker processes for a queue
    phrases: [scale]
    vars:
      queue: { required: true, choices: [mail, billing, exports, webhooks] }
      count: { type: int, required: true, min: 1, max: 64 }
  lb-drain:
    <<: *all
    template: LB drain
    targets: [web, app]
    description: Take nodes out of the load balancer
    phrases: [drain, выведи из балансировки]
    vars:
      timeout: { type: int, default: 60, min: 5, max: 1800, unit: seconds }
  undrain-node: { <<: *all, template: LB undrain, targets: [web, app], description: Put nodes back into rotation }
  maint-on: { <<: *all, template: Maintenance ON, targets: [lb], description: { en: Show the maintenance page, ru: Включить страницу техработ }, phrases: [maintenance page, техработы] }
  maintenance-off: { <<: *all, template: Maintenance OFF, targets: [lb] }
  pg-backup:
    <<: *all
    template: PostgreSQL backup
    targets: [db]
    description: Back up PostgreSQL
    phrases: [backup, бэкап]
    vars:
      mode: { choices: [full, incremental], default: full }
      keep: { type: int, default: 7, min: 1, max: 365, unit: days }
  restore-db:
    <<: *all
    template: PostgreSQL restore
    targets: [db]
    description: Restore PostgreSQL from a backup
    vars:
      backup_id: { required: true, pattern: 'latest|bk-\d+' }
  redis-flush: { <<: *all, template: Flush Redis, targets: [redis], description: { en: Flush the Redis cache, ru: Сброс кэша Redis }, phrases: [flush cache, сбрось кэш] }
  restart-redis: { <<: *all, template: Redis restart, targets: [redis] }
  cdn-purge:
    <<: *all
    template: CDN purge
    targets: [web]
    description: Purge the CDN cache
    phrases: [purge cdn]
    vars:
      path: { pattern: '/[\w./*-]*', description: Everything if omitted }
  block-ip:
    <<: *all
    template: Denylist add
    targets: [lb]
    description: Block an address on the balancers
    phrases: [ban, забань]
    vars:
      ip: { required: true, pattern: '\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?' }
      duration: { type: int, min: 1, max: 10080, unit: minutes }
  ip-unblock:
    <<: *all
    template: Denylist remove
    targets: [lb]
    description: Remove an address from the denylist
    vars:
      ip: { required: true, pattern: '\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?' }
  logs-cleanup:
    <<: *all
    template: Clean logs
    targets: [web, app, workers, lb]
    description: Delete old logs
    phrases: [почисти логи]
    vars:
      older_than: { type: int, default: 30, min: 1, max: 365, unit: days, phrases: [старше] }
  clean-tmp:
    <<: *all
    template: Clean tmp
    targets: [app, workers]
    description: Delete temp files
    vars:
      age: { type: int, default: 24, min: 1, max: 720, unit: hours }
  ff-enable:
    <<: *all
    template: Feature flag on
    targets: [app]
    description: Turn a feature flag on
    phrases: [enable flag]
    vars:
      flag: { required: true, pattern: '[a-z][a-z0-9_]{2,40}' }
  disable-flag:
    <<: *all
    template: Feature flag off
    targets: [app]
    description: Turn a feature flag off
    vars:
      flag: { required: true, pattern: '[a-z][a-z0-9_]{2,40}' }
  cert-renew: { <<: *all, template: Renew TLS, targets: [lb], description: Renew TLS certificates, phrases: [renew certs] }
  disk-usage: { <<: *all, template: Disk report, targets: [web, app, workers, db, redis, lb], read_only: true, show_output: true, description: { en: Show disk usage, ru: Место на дисках }, phrases: [disk space, место на диске] }
  repl-status: { <<: *all, template: PG replication, targets: [db], read_only: true, show_output: true, description: PostgreSQL replication state and lag, phrases: [replication lag] }
