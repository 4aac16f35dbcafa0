# promtool test rules deploy/prometheus/alerts-test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a suspect alerts once, though its run moves to another instance
    interval: 1m
    input_series:
      - {series: 'shadowheap_run_suspects{instance="a", run="1", name="checkout"}', values: 1x9}
      - {series: 'shadowheap_run_suspects{instance="b", run="1", name="checkout"}', values: _x9 1x11}
    alert_rule_test:
      - {eval_time: 10m, alertname: ShadowheapLeakSuspect}
      - eval_time: 16m
        alertname: ShadowheapLeakSuspect
        exp_alerts:
          - exp_labels: {severity: warning, run: "1", name: checkout}
            exp_annotations: {summary: checkout has a leak suspect (run 1)}
  - name: catching up after a restart is no alert, and staying behind is
    interval: 1m
    input_series:
      - {series: 'shadowheap_lag_seconds{instance="a"}', values: 300 200 100 1x20}
      - {series: 'shadowheap_lag_seconds{instance="b"}', values: 70+10x20}
    alert_rule_test:
      - eval_time: 12m
        alertname: ShadowheapLagging
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations: {summary: b is more than a minute behind}
