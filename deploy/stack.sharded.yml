# Shards MongoDB. The stack's replica set becomes the first shard, and keeps its data:
#   docker stack deploy --with-registry-auth --resolve-image changed -c deploy/stack.yml -c deploy/stack.sharded.yml tinyhop
# YAML anchors do not reach across files, so the few that this one needs are stated again.
version: "3.9"

x-check: &check
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 2m

# A volume stays on its node, so a store must too. No two members of a group share a label.
x-data-nodes:
  - &node-1 {constraints: [node.labels.tinyhop.data-1 == true]}
  - &node-2 {constraints: [node.labels.tinyhop.data-2 == true]}
  - &node-3 {constraints: [node.labels.tinyhop.data-3 == true]}

x-mongodb: &mongodb
  image: ${TINYHOP_MONGODB_IMAGE:-mongo:7.0}
  user: mongodb
  ulimits: {nofile: {soft: 64000, hard: 64000}}
  secrets:
    # MongoDB refuses a key file that others can read. 999 is the image's `mongodb` user.
    - {source: mongodb_key, uid: "999", gid: "999", mode: 0400}
  networks: [backend]
  stop_grace_period: 1m
  healthcheck:
    <<: *check
    # It answers HTTP with a line that names it. mongosh would take a second of CPU each time.
    test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/27017 && printf "GET / HTTP/1.0\r\n\r\n" >&3 && grep -q MongoDB <&3']

x-first-shard: &first-shard
  command: [mongod, --shardsvr, --replSet, tinyhop, --port, "27017", --bind_ip_all, --keyFile, /run/secrets/mongodb_key]

x-second-shard: &second-shard
  <<: *mongodb
  command: [mongod, --shardsvr, --replSet, tinyhop-b, --port, "27017", --bind_ip_all, --keyFile, /run/secrets/mongodb_key]

x-config-server: &config-server
  <<: *mongodb
  command: [mongod, --configsvr, --replSet, tinyhop-config, --dbpath, /data/configdb, --port, "27017", --bind_ip_all, --keyFile, /run/secrets/mongodb_key]

x-router: &router
  <<: *mongodb
  command: [mongos, --configdb, "tinyhop-config/mongodb-config-1:27017,mongodb-config-2:27017,mongodb-config-3:27017", --port, "27017", --bind_ip_all, --keyFile, /run/secrets/mongodb_key]

x-shard-deploy: &shard-deploy
  endpoint_mode: dnsrr
  resources: {limits: {cpus: "2", memory: 4G}}

x-small-deploy: &small-deploy
  endpoint_mode: dnsrr
  resources: {limits: {cpus: "1", memory: 1G}}

services:
  mongodb-1: *first-shard
  mongodb-2: *first-shard
  mongodb-3: *first-shard

  mongodb-b-1:
    <<: *second-shard
    hostname: mongodb-b-1
    volumes: ["mongodb-b-1:/data/db"]
    deploy: {<<: *shard-deploy, placement: *node-1}

  mongodb-b-2:
    <<: *second-shard
    hostname: mongodb-b-2
    volumes: ["mongodb-b-2:/data/db"]
    deploy: {<<: *shard-deploy, placement: *node-2}

  mongodb-b-3:
    <<: *second-shard
    hostname: mongodb-b-3
    volumes: ["mongodb-b-3:/data/db"]
    deploy: {<<: *shard-deploy, placement: *node-3}

  mongodb-config-1:
    <<: *config-server
    hostname: mongodb-config-1
    volumes: ["mongodb-config-1:/data/configdb"]
    deploy: {<<: *small-deploy, placement: *node-1}

  mongodb-config-2:
    <<: *config-server
    hostname: mongodb-config-2
    volumes: ["mongodb-config-2:/data/configdb"]
    deploy: {<<: *small-deploy, placement: *node-2}

  mongodb-config-3:
    <<: *config-server
    hostname: mongodb-config-3
    volumes: ["mongodb-config-3:/data/configdb"]
    deploy: {<<: *small-deploy, placement: *node-3}

  # A name for each router, since a transaction must stay on the one where it began.
  mongos-1:
    <<: *router
    deploy: {<<: *small-deploy, placement: *node-1}

  mongos-2:
    <<: *router
    deploy: {<<: *small-deploy, placement: *node-2}

  mongos-3:
    <<: *router
    deploy: {<<: *small-deploy, placement: *node-3}

  mongodb-setup:
    environment:
      MONGODB_SETS: >-
        tinyhop/mongodb-1:27017,mongodb-2:27017,mongodb-3:27017
        tinyhop-b/mongodb-b-1:27017,mongodb-b-2:27017,mongodb-b-3:27017
      MONGODB_CONFIG_SET: tinyhop-config/mongodb-config-1:27017,mongodb-config-2:27017,mongodb-config-3:27017
      MONGODB_ROUTERS: mongos-1:27017,mongos-2:27017,mongos-3:27017
      MONGODB_SHARD_KEYS: /shard-keys.json
    configs:
      - {source: mongodb_shard_keys, target: /shard-keys.json}

volumes:
  mongodb-b-1:
  mongodb-b-2:
  mongodb-b-3:
  mongodb-config-1:
  mongodb-config-2:
  mongodb-config-3:

configs:
  mongodb_shard_keys: {file: mongodb/shard-keys.json, name: tinyhop-mongodb-shard-keys-1}

secrets:
  # Turns every service to the routers.
  mongodb_url: {external: true, name: tinyhop_mongodb_sharded_url}
