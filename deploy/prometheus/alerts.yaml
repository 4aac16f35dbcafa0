# For a scrape job named shadowheap, on /q/metrics of each instance.
groups:
  - name: shadowheap-observed-jvms
    rules:
      - alert: ShadowheapLeakSuspect
        expr: max by (run, name) (shadowheap_run_suspects) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} has a leak suspect (run {{ $labels.run }})"
      - alert: ShadowheapRunSilent
        expr: max by (run, name) (shadowheap_run_silent) == 1
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.name }} stopped without notice (run {{ $labels.run }})"
      - alert: ShadowheapRunFailed
        expr: max by (run, name) (shadowheap_run_failed) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} is no longer followed; the run's error says why (run {{ $labels.run }})"

  - name: shadowheap-service
    rules:
      - alert: ShadowheapDown
        expr: up{job="shadowheap"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer"
      - alert: ShadowheapOutage
        expr: shadowheap_outage == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is waiting for Kafka, PostgreSQL or disk space"
      - alert: ShadowheapLagging
        expr: shadowheap_lag_seconds > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is more than a minute behind"
      - alert: ShadowheapMemoryNearlyFull
        expr: shadowheap_memory_used_bytes / shadowheap_memory_limit_bytes > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} will soon make runs wait for memory"
      - alert: ShadowheapBadFrames
        expr: increase(shadowheap_dead_letters_total[15m]) > 0
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.instance }} got bad records; the topic shadowheap-dead-letters has the causes"
