# Prometheus alert rules for a nightly run with --report FOLDER/linkproof.prom, where FOLDER is the node exporter's
# --collector.textfile.directory. List this file under rule_files in prometheus.yml.
groups:
  - name: linkproof
    rules:
      - alert: LinkproofNicBad
        expr: linkproof_nic_status{status="bad"} == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.host }} {{ $labels.nic }} failed linkproof {{ $labels.preset }}."

      # A pair, a rail, a switch or the whole fabric can fail with no NIC at fault.
      - alert: LinkproofRunNotPassed
        expr: linkproof_run_verdict{verdict!="pass"} == 1
        labels:
          severity: warning
        annotations:
          summary: "The verdict of linkproof {{ $labels.preset }} is {{ $labels.verdict }}. Its report says why."

      # A run that is killed or never started leaves the metrics of the one before.
      - alert: LinkproofStale
        expr: time() - linkproof_last_run_timestamp_seconds > 26 * 3600
        labels:
          severity: warning
        annotations:
          summary: "The last run of linkproof {{ $labels.preset }} was {{ $value | humanizeDuration }} ago."

      - alert: LinkproofMissing
        expr: absent(linkproof_last_run_timestamp_seconds)
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "No node exporter has linkproof's metrics."
