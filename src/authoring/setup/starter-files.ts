import type { RulebookFiles } from '../../rulebook/rulebook.js';

const catalog = String.raw`# yaml-language-server: $schema=schemas/rulebook.schema.json
# The whitelist: a playbook that is not listed here cannot be run from chat.
# These entries are samples. Replace them, or draft your own with "interlock import".

# A target is a name for an AWX group. Its phrases are what people call it.
targets:
  web:
    group: webservers # or one for each environment: { staging: web_stg, prod: web_prod }
    phrases: [frontend, веб, фронт]
  app:
    group: appservers
    phrases: [backend, бэкенд]

playbooks:
  restart-nginx:
    description: { en: Restart nginx, ru: Перезапуск nginx }
    template: Restart nginx # the job template's name in AWX; it must prompt for the inventory and the limit
    phrases: [restart nginx, перезапусти nginx]
    environments: [staging, prod]
    targets: [web] # a single target is implied
    roles: [engineer, senior] # a person also needs one of the environment's roles

  deploy-app:
    description: { en: Deploy a released version, ru: Выкладка версии }
    template: Deploy application
    phrases: [deploy, задеплой, выкати]
    environments: [staging, prod]
    targets: [app]
    roles: [engineer, senior]
    # Only these variables can be set from chat. A str or a list needs choices or a pattern.
    vars:
      version:
        type: str
        required: true
        pattern: '\d+\.\d+(\.\d+)?'
        phrases: [release, версия]
    # overrides:
    #   prod: { promote_from: staging } # only a version that has succeeded on staging

  collect-diagnostics:
    description: { en: Collect diagnostics, ru: Сбор диагностики }
    template: Collect diagnostics
    phrases: [collect diagnostics, собери диагностику]
    environments: [staging, prod]
    targets: [web, app]
    roles: [engineer, senior]
    read_only: true # locks no hosts, and skips freezes, approvals and promotion
    show_output: true
`;

const environments = String.raw`# yaml-language-server: $schema=../schemas/rulebook.schema.json
# An environment counts as production unless it says "production: false".

environments:
  staging:
    production: false
    inventory: Staging # the inventory's name in AWX
    phrases: [stage, стейджинг, стейдж]
    roles: [engineer, senior]

  prod:
    inventory: Production
    phrases: [production, прод]
    roles: [senior]
    rate_limit: 3/hour # for each person
    max_hosts: 80
    # approvals: 1 # someone else, with the right "approve", must agree
    # require_ticket: 'OPS-\d+'
    # freezes: [{ from: fri 18:00, until: mon 08:00, reason: No changes at the weekend }]
`;

const people = `# yaml-language-server: $schema=../schemas/rulebook.schema.json

# Rights: approve, cancel, pause, resume, audit, operate, break-glass.
roles:
  engineer: {}
  senior: { can: [approve, cancel, pause] }
  platform: { can: [audit, pause, resume, operate] }

# People are known by numeric Telegram id, which /whoami tells them. A person with no id works
# in the demo only, so this file admits nobody yet. To admit someone, add "telegram: ID".
people:
  engineer1: { roles: [engineer] }
  senior1: { roles: [senior] }
  senior2: { roles: [senior] }
  platform1: { roles: [platform] }

# Groups in which the bot answers. Private chats with the people above always work.
# chats:
#   ops: { telegram: -1001234567890 }
`;

const settings = `# yaml-language-server: $schema=../schemas/settings.schema.json

timezone: UTC # for times in chat, freezes and "until"
language: en # for alerts; replies follow the language of the request
awx_roles: false # true: a person's AWX user must also hold Execute on the template
# notify:
#   production_launch: [{ role: platform }]
`;

export const STARTER_RULEBOOK: RulebookFiles = {
  'playbook-catalog.yaml': catalog,
  'policies/environments.yaml': environments,
  'policies/people.yaml': people,
  'policies/settings.yaml': settings,
};

export const STARTER_GITIGNORE = '.env\n.interlock/\n';

export const STARTER_ENV = `# Read from the folder in which interlock starts. An empty value counts as unset.
# A secret may be given as a path, in NAME_FILE. Every setting is in Interlock's docs/settings.md.

# The token from BotFather.
TELEGRAM_BOT_TOKEN=

# The address of AWX or AAP, and a token with the write scope.
CONTROLLER_HOST=
CONTROLLER_OAUTH_TOKEN=
# For AAP 2.5 and later:
# CONTROLLER_API_PREFIX=/api/controller/v2/

# PostgreSQL 15 or later. Unset, the database is an embedded one that only one process can open.
DATABASE_URL=

# Any OpenAI-compatible server. With no model, the bot reads only the catalog's own phrases.
LLM_MODEL=
OPENAI_BASE_URL=
OPENAI_API_KEY=

# Health, metrics, the webhook, the console and MCP.
# HTTP_HOST=127.0.0.1
# HTTP_PORT=8080
# LOG_LEVEL=info
`;
