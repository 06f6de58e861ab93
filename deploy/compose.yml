# Tinyhop on one machine, built from the checkout:
#   docker compose -f deploy/compose.yml up --build --wait
# The stores need no secrets here: their network is internal and publishes no port.
# A setting listed without a value is passed on from the shell when it is set there.
name: tinyhop

x-commit: &commit {COMMIT: "${TINYHOP_COMMIT:-unknown}"}

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile
  target: service

x-container: &container
  restart: unless-stopped
  networks: [backend]
  # An engine's default can be 1,024. MongoDB asks for this many, and the gateway has two a visit.
  ulimits: {nofile: {soft: 64000, hard: 64000}}

x-check: &check
  interval: 10s
  timeout: 10s
  start_period: 2m

x-service: &service
  <<: *container
  pull_policy: build
  stop_grace_period: 30s
  # Compose restarts nothing for its health, so this asks for readiness, which `--wait` waits for.
  healthcheck:
    <<: *check
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9000/q/health/ready"]

x-settings: &settings
  TINYHOP_MONGODB_URL: mongodb://mongodb:27017/?replicaSet=tinyhop
  TINYHOP_MONGODB_DATABASE:
  TINYHOP_LOG_LEVEL:
  TINYHOP_LOG_FORMAT:

x-cache-settings: &cache-settings
  TINYHOP_REDIS_CACHE_URL: redis://redis-cache:6379
  TINYHOP_CACHE_LIFETIME:

x-limits-settings: &limits-settings
  TINYHOP_REDIS_LIMITS_URL: redis://redis-limits:6379
  TINYHOP_LIMITS:

x-site-settings: &site-settings
  TINYHOP_BASE_URL: &base-url ${TINYHOP_BASE_URL:-http://localhost:${TINYHOP_PORT:-8080}}
  TINYHOP_AUDIT_RETENTION:
  TINYHOP_PASSWORD_SIGNIN:
  TINYHOP_REQUIRE_SECOND_FACTOR:
  TINYHOP_SIGNUP:

x-log-settings: &log-settings
  TINYHOP_S3_BUCKET:
  TINYHOP_S3_ENDPOINT:
  TINYHOP_S3_REGION:
  TINYHOP_S3_ACCESS_KEY:
  TINYHOP_S3_SECRET_KEY:
  TINYHOP_CLICK_LOG_BACKEND:
  TINYHOP_CLICK_LOG_STRATEGY:
  TINYHOP_CLICK_LOG_BACKENDS:
  TINYHOP_CLICK_LOG_STRATEGIES:
  TINYHOP_CLICK_LOG_COPIED_TTL:
  TINYHOP_CLICK_LOG_LARGEST_ITEM:
  TINYHOP_CLICK_LOG_LOCAL_TTL:
  TINYHOP_CLICK_LOG_RETENTION:

# A setting that names one of the host's files becomes the place where that file is mounted.
x-country-settings: &country-settings
  TINYHOP_COUNTRY_DATABASE: ${TINYHOP_COUNTRY_DATABASE:+/countries.mmdb}
  TINYHOP_COUNTRY_DOWNLOAD:

x-country-file: &country-file "${TINYHOP_COUNTRY_DATABASE:-/dev/null}:/countries.mmdb:ro"

x-texts-folder: &texts-folder "${TINYHOP_TEXTS_DIR:-/dev/null}:/texts:ro"

x-queue-settings: &queue-settings
  TINYHOP_RABBITMQ_URL: amqp://guest:guest@rabbitmq:5672
  TINYHOP_CLICK_QUEUES:

services:
  gateway:
    <<: *container
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-gateway:${TINYHOP_IMAGE_TAG:-latest}
    pull_policy: build
    build: {<<: *build, target: gateway}
    networks: [edge, backend]
    ports:
      - "${TINYHOP_LISTEN:-127.0.0.1}:${TINYHOP_PORT:-8080}:8080"
      # Without TLS this is any free port, on which nothing answers.
      - "${TINYHOP_LISTEN:-127.0.0.1}:${TINYHOP_TLS_PORT:-${TINYHOP_TLS_KEY_FILE:+8443}${TINYHOP_ACME_EMAIL:+8443}}:8443"
    volumes:
      - "${TINYHOP_TLS_CERTIFICATE_FILE:-/dev/null}:/tls/certificate.pem:ro"
      - "${TINYHOP_TLS_KEY_FILE:-/dev/null}:/tls/key.pem:ro"
      - gateway:/run/tinyhop
    environment:
      TINYHOP_AUTH_SERVERS: auth-service:8080
      TINYHOP_LINK_SERVERS: link-service:8080
      TINYHOP_REDIRECT_SERVERS: redirect-service:8080
      TINYHOP_TLS_CERTIFICATE_FILE: ${TINYHOP_TLS_CERTIFICATE_FILE:+/tls/certificate.pem}
      TINYHOP_TLS_KEY_FILE: ${TINYHOP_TLS_KEY_FILE:+/tls/key.pem}
      TINYHOP_TLS_PORT:
      TINYHOP_ACME_EMAIL:
      TINYHOP_GATEWAY_SECRET:
      TINYHOP_TRUSTED_PROXIES:
      TINYHOP_COUNTRY_HEADER:
      TINYHOP_GATEWAY_WORKERS:
      TINYHOP_ACCESS_LOG:
    healthcheck:
      <<: *check
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/api/health"]

  auth-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-auth-service:${TINYHOP_IMAGE_TAG:-latest}
    build: {<<: *build, args: {<<: *commit, SERVICE: auth-service}}
    # The way out, which a service needs for S3, mail, single sign-on and certificates.
    networks: [edge, backend]
    environment:
      <<: [*settings, *limits-settings, *site-settings]
      TINYHOP_TOKEN_LIFETIME:
      TINYHOP_SIGNING_KEY_NAME:
      TINYHOP_ADMIN_USERNAME:
      TINYHOP_ADMIN_PASSWORD:
      TINYHOP_RESCUE_KEY:
      TINYHOP_INVITATIONS:
      TINYHOP_OIDC_ISSUER:
      TINYHOP_OIDC_CLIENT_ID:
      TINYHOP_OIDC_CLIENT_SECRET:
      TINYHOP_OIDC_AUDIENCES:
      TINYHOP_OIDC_LABEL:
      TINYHOP_OIDC_SCOPES:
      TINYHOP_OIDC_GROUPS_CLAIM:
      TINYHOP_OIDC_ADMIN_GROUP:
      TINYHOP_OIDC_REQUIRED_GROUP:
      TINYHOP_OIDC_KEY_GRACE:
      TINYHOP_SMTP_URL:
      TINYHOP_MAIL_FROM:

  link-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-link-service:${TINYHOP_IMAGE_TAG:-latest}
    build: {<<: *build, args: {<<: *commit, SERVICE: link-service}}
    networks: [edge, backend]
    volumes: [*texts-folder]
    environment:
      <<: [*settings, *cache-settings, *limits-settings, *log-settings, *site-settings, *country-settings]
      TINYHOP_ACME_EMAIL:
      TINYHOP_GATEWAY_SECRET:
      TINYHOP_COUNTRY_HEADER:
      TINYHOP_LINK_LIFETIME:
      TINYHOP_OUTBOUND_ALLOW:
      TINYHOP_NEVER_EXPIRE:
      TINYHOP_EXTRA_SCHEMES:
      TINYHOP_CODE_LENGTH:
      TINYHOP_CODE_ALPHABET:
      TINYHOP_TEXTS_DIR: ${TINYHOP_TEXTS_DIR:+/texts}

  redirect-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-redirect-service:${TINYHOP_IMAGE_TAG:-latest}
    build: {<<: *build, args: {<<: *commit, SERVICE: redirect-service}}
    volumes: ["spool:/var/spool/tinyhop", *country-file, *texts-folder]
    environment:
      <<: [*settings, *cache-settings, *queue-settings, *limits-settings, *country-settings]
      TINYHOP_EVENT_LOOPS:
      TINYHOP_SPOOL_DIR: /var/spool/tinyhop
      TINYHOP_SPOOL_QUOTA:
      TINYHOP_MEMORY_CACHE_SIZE:
      TINYHOP_UNCOUNTED_NETWORKS:
      TINYHOP_TEXTS_DIR: ${TINYHOP_TEXTS_DIR:+/texts}

  counter-worker:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-counter-worker:${TINYHOP_IMAGE_TAG:-latest}
    build: {<<: *build, args: {<<: *commit, SERVICE: counter-worker}}
    networks: [edge, backend]
    volumes: [*country-file]
    environment:
      <<: [*settings, *limits-settings, *queue-settings, *log-settings, *country-settings]

  expiry-job:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-expiry-job:${TINYHOP_IMAGE_TAG:-latest}
    build: {<<: *build, args: {<<: *commit, SERVICE: expiry-job}}
    networks: [edge, backend]
    volumes: ["backups:/var/backups/tinyhop"]
    environment:
      <<: [*settings, *limits-settings, *cache-settings, *log-settings]
      TINYHOP_BASE_URL: *base-url
      TINYHOP_BACKUP_TO: ${TINYHOP_BACKUP_TO:-/var/backups/tinyhop}
      TINYHOP_BACKUP_SCHEDULE:
      TINYHOP_BACKUP_KEEP:
      TINYHOP_ACME_EMAIL:
      TINYHOP_ACME_DIRECTORY:
      TINYHOP_ACME_CA:
      TINYHOP_ACME_RETRY:
      TINYHOP_COUNTRY_DOWNLOAD:
      TINYHOP_COUNTRY_SOURCE:
      TINYHOP_OUTBOUND_ALLOW:
      TINYHOP_WEBHOOK_BACKLOG:
      TINYHOP_FETCH_DESTINATIONS:
      TINYHOP_FETCH_INTERVAL:
      TINYHOP_PURGE_CRON:
      TINYHOP_PURGE_TIME_ZONE:
      TINYHOP_PURGE_WINDOW:
      TINYHOP_PURGE_AFTER:
      TINYHOP_PURGE_BATCH:
      TINYHOP_PURGE_PAUSE:

  mongodb:
    <<: *container
    image: ${TINYHOP_MONGODB_IMAGE:-mongo:7.0}
    user: mongodb
    hostname: mongodb
    command: [mongod, --replSet, tinyhop, --bind_ip_all, --wiredTigerCacheSizeGB, "1"]
    volumes: ["mongodb:/data/db"]
    stop_grace_period: 1m
    # The first check to reach a new server initiates its replica set.
    healthcheck:
      <<: *check
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - |
          if (!db.hello().setName) rs.initiate({_id: "tinyhop", members: [{_id: 0, host: "mongodb:27017"}]});
          quit(db.hello().isWritablePrimary ? 0 : 1);

  redis-cache:
    <<: *container
    image: redis:8.8-alpine
    user: redis
    command: [redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, allkeys-lru]
    healthcheck: &redis-check
      <<: *check
      test: [CMD, redis-cli, -e, ping]

  redis-limits:
    <<: *container
    image: redis:8.8-alpine
    user: redis
    command: [redis-server, --save, "", --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis-limits:/data"]
    healthcheck: *redis-check

  rabbitmq:
    <<: *container
    image: rabbitmq:4.3-alpine
    user: rabbitmq
    # RabbitMQ files its data under the host's name.
    hostname: rabbitmq
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    stop_grace_period: 1m
    healthcheck:
      <<: *check
      test: [CMD, rabbitmq-diagnostics, -q, check_running]

networks:
  edge:
  backend:
    internal: true

volumes:
  mongodb:
  redis-limits:
  rabbitmq:
  spool:
  backups:
  gateway:
