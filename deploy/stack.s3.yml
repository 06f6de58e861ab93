# Adds an S3 store for the click log to stack.yml. docs/click-log.md has the steps.
version: "3.9"

x-s3: &s3
  networks: [backend, outbound]
  secrets: [s3_secret_key]
  environment:
    TINYHOP_S3_BUCKET: ${TINYHOP_S3_BUCKET:?set it to the bucket for the click log}
    TINYHOP_S3_ENDPOINT: ${TINYHOP_S3_ENDPOINT:-}
    TINYHOP_S3_REGION: ${TINYHOP_S3_REGION:-us-east-1}
    TINYHOP_S3_ACCESS_KEY: ${TINYHOP_S3_ACCESS_KEY:?set it to the id of the key}
    TINYHOP_S3_SECRET_KEY_FILE: /run/secrets/s3_secret_key

services:
  link-service: *s3
  counter-worker: *s3
  expiry-job: *s3

networks:
  # The backend network has no way out.
  outbound:

secrets:
  s3_secret_key:
    external: true
    name: tinyhop_s3_secret_key
