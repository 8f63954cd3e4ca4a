# Shotlock on one machine. Settings go in a file named .env beside this one. See docs/operations.md.
name: shotlock

x-shotlock: &shotlock
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://shotlock:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/shotlock
    REDIS_URL: redis://valkey/0
    SHOTLOCK_LOG_FORMAT: ${SHOTLOCK_LOG_FORMAT:-json}
    SHOTLOCK_LOG_LEVEL: ${SHOTLOCK_LOG_LEVEL:-info}
  # For a generator on this machine. Docker Desktop has the name built in, and Docker on Linux doesn't.
  extra_hosts:
    - host.docker.internal:host-gateway
  volumes:
    - home:/data
    - backups:/backups
  depends_on:
    postgres:
      condition: service_healthy
    valkey:
      condition: service_started
  init: true
  restart: unless-stopped
  stop_grace_period: 75s # Longer than the workers' --grace.

services:
  web:
    <<: *shotlock
    command: serve --host 0.0.0.0 --workers 0
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  # It starts a further worker for each server in SHOTLOCK_COMFYUI_URL.
  render-worker:
    <<: *shotlock
    command: worker --grace 60 --verbosity 0 --queue sketch --queue animatic --queue comfyui --queue openai

  # Apart, so that an export never waits behind a night's renders.
  service-worker:
    <<: *shotlock
    command: worker --grace 60 --verbosity 0 --queue exports --queue refinements

  webhook-worker:
    <<: *shotlock
    command: worker --verbosity 0 --queue webhooks

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: shotlock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shotlock]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  # It keeps nothing on disk. The sweeper replaces the messages that a restart loses.
  valkey:
    image: valkey/valkey:8
    command: [valkey-server, --save, ""]
    restart: unless-stopped

volumes:
  backups:
  home:
  postgres:
