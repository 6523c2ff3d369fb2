x-all: &all { environments: [dev, staging, production], roles: [platform] }

targets:
  web: { group: webservers, phrases: [frontend, фронты] }
  cms: { group: cms, phrases: [админка] }
  transcoders: { group: transcoders, phrases: [транскодеры] }
  db: { group: postgres, phrases: [database, база] }
  cache: { group: cache }
  search: { group: elastic, phrases: [поиск] }
  lb: { group: haproxy, phrases: [load balancers, балансеры] }

playbooks:
  nginx-restart: { <<: *all, template: Nginx restart, targets: [web, cms], description: Full restart of nginx, phrases: [restart nginx] }
  reload-nginx: { <<: *all, template: Nginx reload, targets: [web, cms], description: Re-read nginx config }
  deploy-site:
    <<: *all
    template: Site deploy
    targets: [web]
    description: { en: Deploy the public site, ru: Выкладка сайта }
    phrases: [deploy, выкати сайт]
    vars:
      version: { required: true, pattern: '\d+\.\d+(\.\d+)?', phrases: [версия] }
      warmup: { type: bool, default: true }
  site-rollback: { <<: *all, template: Site rollback, targets: [web], description: Back to the previous site release, phrases: [rollback, откати] }
  cms-deploy:
    <<: *all
    template: CMS deploy
    targets: [cms]
    description: Deploy the newsroom CMS
    phrases: [выкати админку]
    vars:
      version: { required: true, pattern: '\d+\.\d+(\.\d+)?' }
      migrate: { type: bool, default: true }
  lb-drain:
    <<: *all
    template: HAProxy drain backend
    targets: [web, cms]
    also_limit: [localhost]
    description: Take backends out of the pool
    phrases: [drain, выведи из пула]
    vars:
      timeout: { type: int, unit: seconds, default: 60, min: 5, max: 1800 }
  lb-undrain: { <<: *all, template: HAProxy enable backend, targets: [web, cms], also_limit: [localhost] }
  ban-ip:
    <<: *all
    template: Edge denylist add
    targets: [lb]
    description: Block an address at the edge
    phrases: [block ip, забань]
    vars:
      ip: { required: true, pattern: '\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?' }
      duration: { type: int, unit: hours, default: 24, min: 1, max: 720 }
  ip-unban:
    <<: *all
    template: Edge denylist remove
    targets: [lb]
    vars:
      ip: { required: true, pattern: '\d{1,3}(\.\d{1,3}){3}(/\d{1,2})?' }
  tc-stop:
    <<: *all
    template: Transcode workers stop
    targets: [transcoders]
    description: Stop ffmpeg workers
    phrases: [stop transcoders]
    vars:
      force: { type: bool, default: false, description: Do not wait for running jobs }
  tc-start: { <<: *all, template: Transcode workers start, targets: [transcoders], description: Start ffmpeg workers }
  scale-tc:
    <<: *all
    template: Transcode concurrency
    targets: [transcoders]
    description: Set ffmpeg workers per host
    phrases: [scale workers]
    vars:
      workers: { type: int, required: true, min: 1, max: 64 }
  pg-dump:
    <<: *all
    template: Postgres backup
    targets: [db]
    description: { en: Back up the database, ru: Бэкап базы }
    phrases: [backup, бэкап]
    vars:
      label: { pattern: '[a-z][a-z0-9_-]{2,40}' }
  restore-db:
    <<: *all
    template: Postgres restore
    targets: [db]
    description: Restore from a named dump
    phrases: [restore]
    vars:
      dump: { required: true, pattern: '[a-z][a-z0-9_-]{2,40}' }
  varnish-purge:
    <<: *all
    template: Varnish purge
    targets: [cache]
    description: Purge the page cache for a section
    phrases: [purge cache, сбрось кэш]
    vars:
      section: { required: true, choices: [home, news, sport, video, rss], phrases: [раздел] }
  flush-redis: { <<: *all, template: Redis flush, targets: [cache], description: Drop the object cache }
  es-reindex:
    <<: *all
    template: Elastic reindex
    targets: [search]
    description: Rebuild a search index
    phrases: [reindex, переиндексируй]
    vars:
      index: { required: true, choices: [articles, videos, authors] }
  es-restart: { <<: *all, template: Elastic rolling restart, targets: [search] }
  # The Postfix relays live on the CMS hosts.
  mailq-flush: { <<: *all, template: Postfix flush, targets: [cms], description: Retry delivery of queued mail, phrases: [flush mail queue] }
  drop-mailq: { <<: *all, template: Postfix delete queue, targets: [cms], description: { en: Delete all queued mail, ru: Удалить письма из очереди } }
  cleanup-logs:
    <<: *all
    template: Log cleanup
    targets: [web, cms, lb]
    description: Delete old logs
    phrases: [почисти логи]
    vars:
      older_than: { type: int, unit: days, default: 30, min: 1, max: 365, phrases: [старше] }
  scratch-clean:
    <<: *all
    template: Transcode scratch cleanup
    targets: [transcoders]
    description: Delete leftover temp video segments
    vars:
      age: { type: int, unit: hours, default: 48, min: 1, max: 720 }
  comments-on: { <<: *all, template: Comments enable, targets: [cms], description: Open reader comments, phrases: [открой комменты] }
  disable-comments: { <<: *all, template: Comments disable, targets: [cms], description: { en: Close reader comments, ru: Закрыть комментарии }, phrases: [comments off, закрой комменты] }
  df-report: { <<: *all, template: Disk report, targets: [web, cms, transcoders, db, search], read_only: true, show_output: true, description: Disk usage, phrases: [disk space, место на диске] }
  repl-status: { <<: *all, template: Postgres replication status, targets: [db], read_only: true, show_output: true, description: Replica lag, phrases: [replication lag] }
