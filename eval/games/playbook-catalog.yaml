x-all: &all { environments: [qa, staging, prod-eu, prod-us], roles: [ops] }

targets:
  game: { group: gameservers, phrases: [game servers, игровые] }
  matchmaker: { group: matchmakers, phrases: [mm, матчмейкер] }
  api: { group: api, phrases: [апи] }
  web: { group: website, phrases: [site, сайт] }
  mongo: { group: mongodb, phrases: [mongodb, монга] }
  memcached: { group: memcached }
  docker: { group: docker_hosts, phrases: [докер] }

playbooks:
  gs-restart:
    <<: *all
    template: Game servers - restart
    description: Restart game server processes
    targets: [game]
    phrases: [restart servers, рестарт серверов]
    vars:
      warn_seconds: { type: int, unit: seconds, default: 60, min: 0, max: 1800, description: In-game countdown, phrases: [countdown] }
  stop-gameservers: { <<: *all, template: Game servers - stop, description: Stop game server processes, targets: [game], phrases: [stop servers] }
  start-gameservers: { <<: *all, template: Game servers - start, targets: [game] }
  gs-drain:
    <<: *all
    template: GS drain
    description: "No new matches, let running ones finish"
    targets: [game]
    phrases: [drain, задрейнь]
    vars:
      timeout_minutes: { type: int, unit: minutes, default: 45, min: 1, max: 240 }
  undrain-gs: { <<: *all, template: GS undrain, description: Accept new matches again, targets: [game] }
  deploy-game:
    <<: *all
    template: Deploy game build
    description: { en: Deploy a game server build, ru: Выкладка игрового билда }
    targets: [game]
    phrases: [deploy build, выкати билд]
    vars:
      version: { required: true, pattern: '\d+\.\d+\.\d+' }
      kick_players: { type: bool, default: false, phrases: [kick] }
  game-rollback: { <<: *all, template: Rollback game build, description: Back to the previous game build, targets: [game], phrases: [откати билд] }
  api-deploy:
    <<: *all
    template: API release
    description: Deploy the API
    targets: [api]
    phrases: [deploy api]
    vars:
      version: { required: true, pattern: '\d+\.\d+(\.\d+)?' }
      migrate: { type: bool, default: true }
  rollback-api: { <<: *all, template: API rollback, targets: [api] }
  mm-restart: { <<: *all, template: Matchmaker restart, description: Restart the matchmaker, targets: [matchmaker], phrases: [restart mm] }
  mm-queue-pause:
    <<: *all
    template: MM queue pause
    description: Close a matchmaking queue
    targets: [matchmaker]
    phrases: [pause queue, закрой очередь]
    vars:
      queue: { required: true, choices: [ranked, casual, arena] }
  resume-mm-queue:
    <<: *all
    template: MM queue resume
    description: Reopen a matchmaking queue
    targets: [matchmaker]
    vars:
      queue: { required: true, choices: [ranked, casual, arena] }
  mongo-backup:
    <<: *all
    template: mongodump to S3
    description: { en: Back up MongoDB, ru: Бэкап MongoDB }
    targets: [mongo]
    phrases: [backup, бэкап]
    vars:
      database: { choices: [players, inventory, leaderboards], description: Everything if unset }
  restore-mongo:
    <<: *all
    template: mongorestore from S3
    description: Restore MongoDB from a named dump
    targets: [mongo]
    vars:
      dump: { required: true, pattern: '[a-z][a-z0-9_-]{2,40}' }
  rs-status: { <<: *all, template: Mongo rs.status, description: Replica set state and lag, targets: [mongo], read_only: true, show_output: true, phrases: [replica status] }
  mc-flush: { <<: *all, template: Memcached flush_all, description: Drop all memcached keys, targets: [memcached], phrases: [flush memcached] }
  restart-memcached:
    <<: *all
    template: Memcached restart
    targets: [memcached]
    vars:
      memory_mb: { type: int, unit: MB, min: 64, max: 32768 }
  purge-web-cache: { <<: *all, template: Website cache purge, description: Purge the nginx page cache, targets: [web], phrases: [сбрось кэш] }
  maint-on: { <<: *all, template: Maintenance page on, description: { en: Show the maintenance page, ru: Включить страницу техработ }, targets: [web], phrases: [maintenance, техработы] }
  maint-off: { <<: *all, template: Maintenance page off, description: Remove the maintenance page, targets: [web] }
  docker-prune:
    <<: *all
    template: Docker prune
    description: Remove unused images and containers
    targets: [docker]
    phrases: [prune]
    vars:
      volumes: { type: bool, default: false }
  cleanup-logs:
    <<: *all
    template: Log cleanup
    description: Delete old logs
    targets: [game, matchmaker, api, web, docker]
    phrases: [clean logs, почисти логи]
    vars:
      older_than_days: { type: int, unit: days, default: 14, min: 1, max: 365 }
  mon-silence:
    <<: *all
    template: Alertmanager silence
    description: Silence alerts
    targets: [game, matchmaker, api, web, mongo, memcached, docker]
    phrases: [mute alerts, заглуши алерты]
    vars:
      minutes: { type: int, unit: minutes, required: true, min: 5, max: 1440 }
  unsilence-mon: { <<: *all, template: Alertmanager unsilence, description: Remove alert silences, targets: [game, matchmaker, api, web, mongo, memcached, docker] }
  dns-flush: { <<: *all, template: Unbound flush, description: Flush the local DNS resolver cache, targets: [game, matchmaker, api, web, docker], phrases: [flush dns] }
  os-patch:
    <<: *all
    template: OS patching
    description: { en: Install OS updates, ru: Установка обновлений ОС }
    targets: [game, matchmaker, api, web, mongo, memcached, docker]
    phrases: [patch, накати обновления]
    vars:
      reboot: { type: bool, default: false, phrases: [ребут] }
      scope: { choices: [security, full], default: security }
  patch-report: { <<: *all, template: Pending updates, description: List pending OS updates, targets: [game, matchmaker, api, web, mongo, memcached, docker], read_only: true, show_output: true }
