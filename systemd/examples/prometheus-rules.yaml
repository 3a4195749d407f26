# Alert rules over backportd's metrics. List this file under rule_files in prometheus.yml.
groups:
  - name: backportd
    rules:
      # The metrics file outlives the daemon, so its mere presence proves nothing.
      - alert: BackportdHasGoneQuiet
        expr: time() - backportd_last_success_timestamp_seconds > 3600
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "backportd has gone quiet: {{ $labels.repo }} was not read in the last hour"
          description: See `systemctl status backportd` and `backportd status`.

      - alert: BackportdMetricsAbsent
        expr: absent(backportd_last_success_timestamp_seconds)
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: backportd reports on no repository
          description: Check repos and metrics_file, and that node_exporter may read the file.

      - alert: SecurityFixMissing
        expr: backportd_blocking_security_fixes > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.branch }} of {{ $labels.repo }} lacks a security fix"
          description: See `backportd missing`.

      - alert: BackportMissingForAWeek
        expr: backportd_oldest_missing_age_seconds > 7 * 86400
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.repo }} has owed {{ $labels.branch }} a backport for over a week"
          description: See `backportd missing`.

      - alert: BackportdRateLimitLow
        expr: backportd_github_requests_remaining / backportd_github_requests_limit < 0.1
        for: 2h
        labels:
          severity: info
        annotations:
          summary: "Less than a tenth of GitHub's rate limit is left for {{ $labels.repo }}"
          description: Polls are slowed to fit. Give backportd a token of its own.
