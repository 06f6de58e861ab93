# For a Prometheus on the same machine as ./tinyhop, with TINYHOP_METRICS_PORT=9464.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: tinyhop
    static_configs:
      # Add further replicas by their names, such as redirect-service-2.
      - targets: [auth-service, link-service, redirect-service, counter-worker, expiry-job]
    relabel_configs:
      - {source_labels: [__address__], target_label: instance}
      - {source_labels: [__address__], target_label: service, regex: '(.+?)(-\d+)?'}
      - {source_labels: [__address__], target_label: __metrics_path__, replacement: /$1/metrics}
      - {target_label: __address__, replacement: '127.0.0.1:9464'}
