# Prometheus rules for one bot, with any number of replicas, scraped as the job "interlock".
groups:
  - name: interlock
    rules:
      - alert: InterlockDown
        expr: absent(up{job="interlock"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: No replica answers. }

      - alert: InterlockDatabaseDown
        expr: interlock_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: A replica cannot reach PostgreSQL. Nothing launches without it. }

      - alert: InterlockDatabaseReadOnly
        expr: interlock_database_writable == 0 and interlock_database_up == 1
        for: 1m
        labels: { severity: critical }
        annotations: { summary: The database refuses writes and the bot is mute. Run interlock doctor. }

      - alert: InterlockWritesFailing
        expr: sum(increase(interlock_failed_writes_total[2m])) > 0
        for: 3m
        labels: { severity: critical }
        annotations: { summary: Writes keep failing. Check the database's disk and the bot's log. }

      - alert: InterlockCheckpointsFailing
        expr: interlock_checkpoints_writable == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: New audit events are not being signed. Check the data folder's space and owner. }

      - alert: InterlockNoLeader
        expr: max(interlock_leader) == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: No replica runs the loops. Run interlock doctor. }

      - alert: InterlockUnknownLaunch
        expr: max(interlock_unknown_launches) > 0
        labels: { severity: critical }
        annotations: { summary: A job may be running unwatched. See interlock runs list. }

      - alert: InterlockQueueStuck
        expr: max by (queue) (interlock_queue_age_seconds) > 90
        for: 1m
        labels: { severity: warning }
        annotations: { summary: 'The {{ $labels.queue }} queue is stuck. Run interlock doctor.' }

      - alert: InterlockSlowAnswers
        expr: histogram_quantile(0.9, sum by (le) (rate(interlock_message_to_answer_seconds_bucket[15m]))) > 10
        for: 15m
        labels: { severity: warning }
        annotations: { summary: One request in ten waits over 10 seconds for its answer. }

      - alert: InterlockAwxUnavailable
        expr: sum(increase(interlock_decision_reasons_total{reason="awx_unavailable"}[10m])) > 0
        labels: { severity: warning }
        annotations: { summary: Requests are refused because AWX cannot be read. }

      - alert: InterlockModelFailing
        expr: >-
          sum(increase(interlock_model_calls_total{result!="ok"}[15m]))
          > clamp_min(sum(increase(interlock_model_calls_total[15m])) / 2, 2)
        labels: { severity: warning }
        annotations: { summary: Most calls to the model fail. The catalog's own phrases still work. }

      - alert: InterlockJobOutsideThePolicy
        expr: sum by (kind) (increase(interlock_events_total{kind=~"bypass|job_differs"}[15m])) > 0
        labels: { severity: critical }
        annotations: { summary: A job bypassed the bot or differs from its card. See interlock audit findings. }

      - alert: InterlockRulebookRejected
        expr: sum(increase(interlock_events_total{kind="rulebook_rejected"}[15m])) > 0
        labels: { severity: warning }
        annotations: { summary: Edited rulebook files are not in force. Run interlock check. }

      - alert: InterlockLeftPaused
        expr: max by (environment) (interlock_paused) == 1
        for: 4h
        labels: { severity: info }
        annotations: { summary: 'Launches in {{ $labels.environment }} have been paused for four hours.' }
