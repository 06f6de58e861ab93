# Tinyhop on Docker Swarm; docs/deploy.md has the steps.
#
# Swarm replaces a task that fails its health check, and keeps its name out of DNS until it passes.
# So each check asks only whether its own process answers, never whether another server does.
version: "3.9"

x-check: &check
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 2m

x-service: &service
  networks: [backend]
  # A service needs up to 20 s to finish its requests and save its clicks.
  stop_grace_period: 30s
  healthcheck:
    <<: *check
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9000/q/health/live"]

x-replicated: &replicated
  replicas: 2
  placement:
    preferences: [spread: node.id]
  update_config:
    order: start-first
    # Longer than the gateway keeps a DNS answer, so that it always knows a live replica.
    delay: 30s
    failure_action: rollback

# A volume stays on its node, so a store must too.
x-on-data-node-1: &on-data-node-1
  # No virtual IP: Swarm's balancer silently drops connections that idle.
  endpoint_mode: dnsrr
  placement:
    constraints: [node.labels.tinyhop.data == 1]

x-redis: &redis
  image: redis:8.8-alpine
  user: redis
  networks: [backend]
  secrets: [redis_config]
  healthcheck:
    <<: *check
    # Asking for the password is an answer too.
    test: [CMD-SHELL, "redis-cli ping | grep -q NOAUTH"]

services:
  gateway:
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-gateway:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/gateway.env]
    networks: [edge, backend]
    ports:
      # Swarm's ingress would hide each visitor's address.
      - mode: host
        target: 8080
        published: ${TINYHOP_PORT:-8080}
    stop_grace_period: 30s
    healthcheck:
      <<: *check
      # Nginx answers this path itself, with a 404 that curl takes for success.
      test: [CMD, curl, --silent, "http://127.0.0.1:8080/q/health"]
    deploy:
      mode: global
      update_config:
        failure_action: rollback

  auth-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-auth-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/auth-service.env]
    secrets: [mongodb_url]
    deploy: *replicated

  link-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-link-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/cache.env, env/link-service.env]
    environment:
      TINYHOP_BASE_URL: ${TINYHOP_BASE_URL:?set it to the public address of the short links}
    secrets: [mongodb_url, redis_cache_url]
    deploy: *replicated

  redirect-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-redirect-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/cache.env, env/queue.env, env/redirect-service.env]
    secrets: [mongodb_url, redis_cache_url, rabbitmq_url]
    # The replicas on a node share this volume, and each locks a folder in it.
    volumes: ["spool:/var/spool/tinyhop"]
    deploy: *replicated

  counter-worker:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-counter-worker:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/queue.env]
    environment:
      # Swarm fills in each replica's number, which spreads the queues over the workers.
      TINYHOP_WORKER_SLOT: "{{.Task.Slot}}"
    secrets: [mongodb_url, rabbitmq_url]
    deploy: *replicated

  expiry-job:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-expiry-job:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/cache.env, env/expiry-job.env]
    secrets: [mongodb_url, redis_cache_url]
    deploy: {<<: *replicated, replicas: 1}

  mongodb-1:
    image: mongo:8.0
    user: mongodb
    # A member must resolve its own name before Swarm's DNS lists it.
    hostname: mongodb-1
    command: [mongod, --replSet, tinyhop, --bind_ip_all, --keyFile, /run/secrets/mongodb_key]
    environment:
      MONGO_INITDB_ROOT_USERNAME: root
      MONGO_INITDB_ROOT_PASSWORD_FILE: /run/secrets/mongodb_root_password
    secrets:
      - mongodb_root_password
      # mongod refuses a key file that others can read. 999 is the image's `mongodb` user.
      - {source: mongodb_key, uid: "999", gid: "999", mode: 0400}
    networks: [backend]
    volumes: ["mongodb-1:/data/db"]
    stop_grace_period: 1m
    healthcheck:
      <<: *check
      test: [CMD, mongosh, --quiet, --eval, "db.runCommand({ping: 1})"]
    deploy: *on-data-node-1

  mongodb-setup:
    image: mongo:8.0
    user: mongodb
    command: [mongosh, --quiet, --nodb, --file, /setup.js]
    environment:
      MONGODB_MEMBERS: mongodb-1:27017
    configs:
      - {source: mongodb_setup, target: /setup.js}
    secrets: [mongodb_root_password, mongodb_password]
    networks: [backend]
    deploy:
      mode: replicated-job
      restart_policy: {condition: on-failure, delay: 5s}

  redis-cache:
    <<: *redis
    command: [redis-server, /run/secrets/redis_config, --save, "", --maxmemory, 1gb, --maxmemory-policy, allkeys-lru]
    deploy:
      endpoint_mode: dnsrr

  redis-limits:
    <<: *redis
    command: [redis-server, /run/secrets/redis_config, --save, "", --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis-limits:/data"]
    deploy: *on-data-node-1

  rabbitmq-1:
    image: rabbitmq:4.2-alpine
    user: rabbitmq
    # RabbitMQ files its data under the host's name.
    hostname: rabbitmq-1
    # The image takes no password from a _FILE variable, so the secret is a piece of configuration.
    secrets:
      - {source: rabbitmq_config, target: /etc/rabbitmq/conf.d/90-user.conf}
    networks: [backend]
    volumes: ["rabbitmq-1:/var/lib/rabbitmq"]
    stop_grace_period: 1m
    healthcheck:
      <<: *check
      test: [CMD, rabbitmq-diagnostics, -q, ping]
    deploy: *on-data-node-1

networks:
  # A container with only internal networks cannot publish a port.
  edge:
  backend:
    internal: true

volumes:
  mongodb-1:
  redis-limits:
  rabbitmq-1:
  spool:

configs:
  mongodb_setup:
    file: mongodb/setup.js

# Made once, by deploy/create-secrets.
secrets:
  mongodb_key: {external: true, name: tinyhop_mongodb_key}
  mongodb_root_password: {external: true, name: tinyhop_mongodb_root_password}
  mongodb_password: {external: true, name: tinyhop_mongodb_password}
  mongodb_url: {external: true, name: tinyhop_mongodb_url}
  redis_config: {external: true, name: tinyhop_redis_config}
  redis_cache_url: {external: true, name: tinyhop_redis_cache_url}
  rabbitmq_config: {external: true, name: tinyhop_rabbitmq_config}
  rabbitmq_url: {external: true, name: tinyhop_rabbitmq_url}
