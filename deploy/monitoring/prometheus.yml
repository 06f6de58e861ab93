# For a Prometheus on the services' network, where Docker's DNS lists every replica of a name.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: tinyhop
    metrics_path: /q/metrics
    dns_sd_configs:
      # Under Compose, leave out "tasks.".
      - names:
          - tasks.auth-service
          - tasks.link-service
          - tasks.redirect-service
          - tasks.counter-worker
          - tasks.expiry-job
        type: A
        port: 9000
    relabel_configs:
      - source_labels: [__meta_dns_name]
        regex: '(?:tasks\.)?(.+)'
        target_label: service
