# Every image, built from the root of the checkout:
#   docker build -f deploy/Dockerfile --target service --build-arg SERVICE=link-service .
#   docker build -f deploy/Dockerfile --target gateway .

# One Maven run serves all five services: this stage does not see SERVICE, so it is cached for each.
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /checkout
COPY . .
ARG COMMIT=unknown
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress -Dmaven.test.skip=true "-Dtinyhop.commit=$COMMIT" --also-make \
      --projects deploy/runner,auth-service,link-service,redirect-service,counter-worker,expiry-job package

FROM eclipse-temurin:25-jre-noble AS service
# The base image has no HTTP client, and the health checks need one.
# A new volume takes its owner from the folder it is mounted on, hence the two folders.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin tinyhop \
 && install -d -o tinyhop -g tinyhop /var/spool/tinyhop /var/backups/tinyhop
WORKDIR /opt/tinyhop
COPY --from=build /checkout/deploy/runner/target/runner.jar runner/
COPY --from=build /checkout/deploy/runner/target/lib/ runner/lib/
COPY --chmod=755 deploy/run ./
ARG SERVICE
COPY --from=build /checkout/${SERVICE}/target/quarkus-app/ ./
COPY --chmod=644 deploy/jvm/${SERVICE}.options jvm.options
# The ahead-of-time cache halves the start. The JVM writes it as this trial run, with no stores, ends.
RUN if [ "$SERVICE" = redirect-service ]; then \
      timeout 300 java @jvm.options -Dtinyhop.trial-run=start.whole -XX:AOTCacheOutput=start.aot -jar quarkus-run.jar; \
      rm -rf spool; \
      [ ! -f start.whole ] || [ ! -s start.aot ] || { chmod 644 start.aot && echo -XX:AOTCache=start.aot >>jvm.options; }; \
    fi
ENV TINYHOP_HTTP_HOST=0.0.0.0
ENV MALLOC_ARENA_MAX=1
USER 10001:10001
EXPOSE 8080 9000
ENTRYPOINT ["java", "@jvm.options", "-jar", "quarkus-run.jar"]

FROM node:26-alpine AS console
WORKDIR /checkout/gateway/console
COPY gateway/console/ ./
COPY link-service/src/main/resources/META-INF/openapi.yaml /checkout/link-service/src/main/resources/META-INF/
RUN npm ci && npm run build

FROM nginx:1.31-alpine AS gateway
RUN install -d -o nginx -g nginx /run/tinyhop
COPY --chmod=755 gateway/start gateway/fetch-certificates gateway/nginx.conf /opt/tinyhop/gateway/
COPY --from=console /checkout/gateway/console/dist/ /opt/tinyhop/gateway/console/dist/
ENV TINYHOP_GATEWAY_LISTEN=8080
ENV TINYHOP_GATEWAY_TLS_LISTEN=8443
ENV TINYHOP_GATEWAY_DIR=/run/tinyhop
# Docker's own DNS server, which follows replicas as they come and go.
ENV TINYHOP_GATEWAY_RESOLVER=127.0.0.11
USER nginx
# Nginx finishes its requests on this signal, and drops them on SIGTERM.
STOPSIGNAL SIGQUIT
EXPOSE 8080 8443
ENTRYPOINT ["/opt/tinyhop/gateway/start"]
