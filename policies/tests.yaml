# As this person, this message, expect this. `interlock check` runs these, with no model.
# A key that is left out is not checked. The format is in docs/reading.md.

tests:
  - as: engineer1
    say: restart nginx on staging
    expect: { outcome: plan, playbook: restart-nginx, environment: staging, targets: [web] }

  - as: senior1
    say: перезапусти nginx на проде
    expect: { outcome: plan, playbook: restart-nginx, environment: prod, targets: [web] }

  - as: engineer1
    say: задеплой 1.10 на stage с миграциями
    expect:
      outcome: plan
      playbook: deploy-app
      environment: staging
      extra_vars: { version: 1.10, run_migrations: true }

  - as: senior1
    say: restart the worker on app-02 in prod, dry run
    expect: { outcome: plan, playbook: restart-service, targets: [app-02], check_mode: true }

  - as: junior1
    say: collect diagnostics from the database on dev
    expect: { outcome: plan, playbook: collect-diagnostics, environment: dev, targets: [db] }

  - as: senior1
    after: deploy 2.4 to staging
    say: now on prod
    expect: { outcome: plan, playbook: deploy-app, environment: prod, extra_vars: { version: 2.4 } }

  # Who may not do what.
  - as: engineer1
    say: restart nginx on prod
    expect: { outcome: deny, reasons: [environment_forbidden] }

  - as: junior1
    say: deploy 2.4 to dev
    expect: { outcome: deny, reasons: [playbook_not_allowed] }

  - as: senior1
    say: vacuum the database on dev
    expect: { outcome: deny, reasons: [environment_not_allowed] }

  - as: senior1
    say: restart nginx on the databases in prod
    expect: { outcome: deny, reasons: [target_not_allowed] }

  # Nothing is guessed.
  - as: engineer1
    say: restart nginx
    expect: { outcome: ask, missing: [environment], offers: [{ environment: dev }, { environment: staging }] }

  - as: senior1
    say: don't restart nginx on prod
    expect: { outcome: [none, ask] }
