# Tinyhop on Docker Swarm, able to lose any one of three nodes. docs/operations.md has the steps.
#
# Swarm replaces a task that fails its health check, and keeps its name out of DNS until it passes.
# So each check asks only whether its own process answers, never whether another server does.
version: "3.9"

x-check: &check
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 2m

# An engine's default can be 1,024. MongoDB asks for this many, and the gateway has two a visit.
x-open-files: &open-files {nofile: {soft: 64000, hard: 64000}}

x-service: &service
  ulimits: *open-files
  networks: [backend]
  # A service needs up to 20 s to finish its requests and save its clicks.
  stop_grace_period: 30s
  healthcheck:
    <<: *check
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9000/q/health/live"]

x-rolling: &rolling
  parallelism: 1
  order: start-first
  # Longer than the gateway keeps a DNS answer, so that it always knows a live replica.
  delay: 30s
  monitor: 30s
  # No rollback by itself: the new services may have migrated the data.
  failure_action: pause

# Swarm puts a replica on the node that has the fewest of its service.
x-replicated: &replicated
  replicas: 2
  update_config: *rolling
  rollback_config: {order: start-first, delay: 30s}

# A volume stays on its node, so a store must too. No two members of a group share a label.
x-data-nodes:
  - &node-1 {constraints: [node.labels.tinyhop.data-1 == true]}
  - &node-2 {constraints: [node.labels.tinyhop.data-2 == true]}
  - &node-3 {constraints: [node.labels.tinyhop.data-3 == true]}

x-mongodb: &mongodb
  image: ${TINYHOP_MONGODB_IMAGE:-mongo:7.0}
  user: mongodb
  ulimits: *open-files
  secrets:
    # MongoDB refuses a key file that others can read. 999 is the image's `mongodb` user.
    - {source: mongodb_key, uid: "999", gid: "999", mode: 0400}
  networks: [backend]
  stop_grace_period: 1m
  healthcheck:
    <<: *check
    # It answers HTTP with a line that names it. mongosh would take a second of CPU each time.
    test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/27017 && printf "GET / HTTP/1.0\r\n\r\n" >&3 && grep -q MongoDB <&3']
  command: [mongod, --replSet, tinyhop, --bind_ip_all, --keyFile, /run/secrets/mongodb_key]

x-mongodb-deploy: &mongodb-deploy
  # No virtual IP: Swarm's balancer silently drops connections that idle.
  endpoint_mode: dnsrr
  resources: {limits: {cpus: "2", memory: 4G}}

# Redis does keep its virtual IP, which outlives a task: see redis/start.
x-redis: &redis
  image: redis:8.8-alpine
  user: redis
  ulimits: *open-files
  networks: [backend]
  configs:
    - {source: redis_start, target: /start}
  secrets: [redis_password]
  environment:
    REDIS_SERVICE: "{{.Service.Name}}"
    REDIS_PASSWORD_FILE: /run/secrets/redis_password
  healthcheck:
    <<: *check
    # Asking for the password is an answer too. Until it has written its configuration, the task
    # is waiting to find its own name in DNS, and so must pass.
    test: [CMD-SHELL, "[ ! -e /tmp/redis.conf ] || redis-cli ping | grep -q NOAUTH"]

x-redis-cache: &redis-cache
  <<: *redis
  command: [sh, /start, cache, --maxmemory, 1gb, --maxmemory-policy, allkeys-lru]

x-redis-limits: &redis-limits
  <<: *redis
  command: [sh, /start, limits, --appendonly, "yes", --maxmemory, 256mb, --maxmemory-policy, noeviction]

x-redis-sentinel: &redis-sentinel
  <<: *redis
  command: [sh, /start, sentinel]

x-rabbitmq: &rabbitmq
  image: rabbitmq:4.3-alpine
  user: rabbitmq
  ulimits: *open-files
  configs:
    - {source: rabbitmq_cluster, target: /etc/rabbitmq/conf.d/80-cluster.conf}
  secrets:
    # The image takes no password from a _FILE variable, so the secret is a piece of configuration.
    - {source: rabbitmq_config, target: /etc/rabbitmq/conf.d/90-user.conf}
    # Erlang refuses a cookie that others can read. 100:101 is the image's `rabbitmq` user.
    - {source: rabbitmq_cookie, target: /var/lib/rabbitmq/.erlang.cookie, uid: "100", gid: "101", mode: 0400}
  networks:
    # The services try each address that this name has.
    backend: {aliases: [rabbitmq]}
  stop_grace_period: 1m
  healthcheck:
    <<: *check
    # The port for its peers opens first. It waits for them next, and they need its name in DNS.
    test: [CMD, nc, -z, 127.0.0.1, "25672"]

x-rabbitmq-deploy: &rabbitmq-deploy
  endpoint_mode: dnsrr
  resources: {limits: {cpus: "2", memory: 2G}}

services:
  gateway:
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-gateway:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/gateway.env]
    ulimits: *open-files
    environment:
      TINYHOP_TLS_PORT: ${TINYHOP_TLS_PORT:-443}
    secrets:
      - tls_certificate
      # 101 is the image's `nginx` user.
      - {source: tls_key, uid: "101", gid: "101", mode: 0400}
    networks: [edge, backend]
    # Swarm's ingress would hide each visitor's address.
    ports:
      - {mode: host, target: 8080, published: "${TINYHOP_PORT:-80}"}
      - {mode: host, target: 8443, published: "${TINYHOP_TLS_PORT:-443}"}
    stop_grace_period: 30s
    healthcheck:
      <<: *check
      # Nginx answers this path itself, with a 404 that curl takes for success.
      test: [CMD, curl, --silent, "http://127.0.0.1:8080/q/health"]
    deploy:
      mode: global
      # Two tasks cannot hold one node's ports.
      update_config: {<<: *rolling, order: stop-first, failure_action: rollback}
      resources: {limits: {cpus: "2", memory: 1G}}

  auth-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-auth-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/limits.env, env/passwords.env, env/auth-service.env]
    environment: &site
      TINYHOP_BASE_URL: ${TINYHOP_BASE_URL:?set it to the public address of the short links}
    secrets: [mongodb_url, redis_limits_url, admin_password]
    # It calls the sign-in provider and the mail server.
    networks: [edge, backend]
    deploy:
      <<: *replicated
      resources: {limits: {cpus: "2", memory: 768M}}

  link-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-link-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/limits.env, env/countries.env, env/cache.env, env/click-log.env, env/passwords.env, env/link-service.env]
    environment: *site
    secrets: [mongodb_url, redis_limits_url, redis_cache_url]
    deploy:
      <<: *replicated
      resources: {limits: {cpus: "2", memory: 768M}}

  redirect-service:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-redirect-service:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/limits.env, env/countries.env, env/cache.env, env/queue.env, env/redirect-service.env]
    secrets: [mongodb_url, redis_limits_url, redis_cache_url, rabbitmq_url]
    # One replica a node gives each a volume of its own, which its successor always finds. A numbered
    # replica could move to another node and leave its clicks behind.
    volumes: ["spool:/var/spool/tinyhop"]
    deploy:
      mode: global
      update_config: *rolling
      rollback_config: {order: start-first, delay: 30s}
      resources: {limits: {cpus: "2", memory: 1536M}}

  counter-worker:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-counter-worker:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/limits.env, env/countries.env, env/queue.env, env/click-log.env]
    environment:
      # Swarm fills in each replica's number, which spreads the queues over the workers.
      TINYHOP_WORKER_SLOT: "{{.Task.Slot}}"
    secrets: [mongodb_url, redis_limits_url, rabbitmq_url]
    deploy:
      <<: *replicated
      resources: {limits: {cpus: "1", memory: 1G}}

  expiry-job:
    <<: *service
    image: ${TINYHOP_IMAGE_PREFIX:-}tinyhop-expiry-job:${TINYHOP_IMAGE_TAG:-latest}
    env_file: [env/services.env, env/limits.env, env/countries.env, env/cache.env, env/click-log.env, env/expiry-job.env]
    environment: *site
    secrets: [mongodb_url, redis_limits_url, redis_cache_url]
    volumes: ["backups:/var/backups/tinyhop"]
    # It makes the calls that no request waits for, such as to the certificate authority.
    networks: [edge, backend]
    deploy:
      <<: *replicated
      replicas: 1
      resources: {limits: {cpus: "1", memory: 512M}}

  # A member must resolve its own name before Swarm's DNS lists it, hence `hostname`.
  mongodb-1:
    <<: *mongodb
    hostname: mongodb-1
    volumes: ["mongodb-1:/data/db"]
    deploy: {<<: *mongodb-deploy, placement: *node-1}

  mongodb-2:
    <<: *mongodb
    hostname: mongodb-2
    volumes: ["mongodb-2:/data/db"]
    deploy: {<<: *mongodb-deploy, placement: *node-2}

  mongodb-3:
    <<: *mongodb
    hostname: mongodb-3
    volumes: ["mongodb-3:/data/db"]
    deploy: {<<: *mongodb-deploy, placement: *node-3}

  mongodb-setup:
    image: ${TINYHOP_MONGODB_IMAGE:-mongo:7.0}
    user: mongodb
    command: [mongosh, --quiet, --nodb, --file, /setup.js]
    environment:
      MONGODB_SETS: tinyhop/mongodb-1:27017,mongodb-2:27017,mongodb-3:27017
      MONGODB_SECRETS: /run/secrets
    configs:
      - {source: mongodb_setup, target: /setup.js}
    secrets: [mongodb_key, mongodb_root_password, mongodb_password]
    networks: [backend]
    deploy:
      mode: replicated-job
      restart_policy: {condition: on-failure, delay: 5s}
      resources: {limits: {cpus: "1", memory: 512M}}

  redis-cache-1:
    <<: *redis-cache
    deploy: {placement: *node-1, resources: {limits: {cpus: "1", memory: 2G}}}

  redis-cache-2:
    <<: *redis-cache
    deploy: {placement: *node-2, resources: {limits: {cpus: "1", memory: 2G}}}

  redis-limits-1:
    <<: *redis-limits
    volumes: ["redis-limits-1:/data"]
    deploy: {placement: *node-3, resources: {limits: {cpus: "1", memory: 512M}}}

  redis-limits-2:
    <<: *redis-limits
    volumes: ["redis-limits-2:/data"]
    deploy: {placement: *node-2, resources: {limits: {cpus: "1", memory: 512M}}}

  redis-sentinel-1:
    <<: *redis-sentinel
    deploy: {placement: *node-1, resources: {limits: {cpus: "0.5", memory: 128M}}}

  redis-sentinel-2:
    <<: *redis-sentinel
    deploy: {placement: *node-2, resources: {limits: {cpus: "0.5", memory: 128M}}}

  redis-sentinel-3:
    <<: *redis-sentinel
    deploy: {placement: *node-3, resources: {limits: {cpus: "0.5", memory: 128M}}}

  # RabbitMQ names a node, and files its data, by the host's name.
  rabbitmq-1:
    <<: *rabbitmq
    hostname: rabbitmq-1
    volumes: ["rabbitmq-1:/var/lib/rabbitmq"]
    deploy: {<<: *rabbitmq-deploy, placement: *node-1}

  rabbitmq-2:
    <<: *rabbitmq
    hostname: rabbitmq-2
    volumes: ["rabbitmq-2:/var/lib/rabbitmq"]
    deploy: {<<: *rabbitmq-deploy, placement: *node-2}

  rabbitmq-3:
    <<: *rabbitmq
    hostname: rabbitmq-3
    volumes: ["rabbitmq-3:/var/lib/rabbitmq"]
    deploy: {<<: *rabbitmq-deploy, placement: *node-3}

networks:
  # A container with only internal networks cannot publish a port.
  edge:
  backend:
    internal: true

volumes:
  mongodb-1:
  mongodb-2:
  mongodb-3:
  redis-limits-1:
  redis-limits-2:
  rabbitmq-1:
  rabbitmq-2:
  rabbitmq-3:
  spool:
  backups:

# Swarm never changes a config: after editing one of these files, raise the number in its name.
configs:
  mongodb_setup: {file: mongodb/setup.js, name: tinyhop-mongodb-setup-1}
  rabbitmq_cluster: {file: rabbitmq/cluster.conf, name: tinyhop-rabbitmq-cluster-2}
  redis_start: {file: redis/start, name: tinyhop-redis-start-2}

secrets:
  # Made by the operator, and again under a new version at each renewal.
  tls_certificate: {external: true, name: "tinyhop-tls-certificate-${TINYHOP_TLS_VERSION:-1}"}
  tls_key: {external: true, name: "tinyhop-tls-key-${TINYHOP_TLS_VERSION:-1}"}
  # Made once, by deploy/create-secrets.
  mongodb_key: {external: true, name: tinyhop_mongodb_key}
  mongodb_root_password: {external: true, name: tinyhop_mongodb_root_password}
  mongodb_password: {external: true, name: tinyhop_mongodb_password}
  mongodb_url: {external: true, name: tinyhop_mongodb_url}
  redis_password: {external: true, name: tinyhop_redis_password}
  redis_cache_url: {external: true, name: tinyhop_redis_cache_url}
  redis_limits_url: {external: true, name: tinyhop_redis_limits_url}
  rabbitmq_cookie: {external: true, name: tinyhop_rabbitmq_cookie}
  rabbitmq_config: {external: true, name: tinyhop_rabbitmq_config}
  rabbitmq_url: {external: true, name: tinyhop_rabbitmq_url}
  admin_password: {external: true, name: tinyhop_admin_password}
