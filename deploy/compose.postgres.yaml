# One game on PostgreSQL and two servers, with bots, for this machine only. See docs/hosting/docker.md.
#
#   python3 -c "import secrets; print('POSTGRES_PASSWORD=' + secrets.token_hex(16), file=open('deploy/.env', 'x'))"
#   docker compose -f deploy/compose.postgres.yaml up --build
#   gridhold play localhost:8765

x-gridhold: &gridhold
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  cap_drop: [ALL]

x-server: &server
  <<: *gridhold
  network_mode: service:pod
  depends_on:
    db: { condition: service_healthy }

x-server-environment: &server-environment
  GRIDHOLD_DB: postgresql://gridhold@db:5432/gridhold
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?write one into deploy/.env, as the top of this file shows}
  GRIDHOLD_PLAIN: "true" # suits only ports that are published on 127.0.0.1

services:
  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gridhold
      POSTGRES_PASSWORD: *password
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gridhold]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

  # Servers send players to each other by address, so one address must suit both the bots and the host's windows.
  # This idle container lends its network to the servers and the bots, which makes that address 127.0.0.1.
  pod:
    <<: *gridhold
    entrypoint: [sleep, infinity]
    init: true
    healthcheck: { disable: true }
    ports: ["127.0.0.1:8765:8765", "127.0.0.1:8766:8766"]

  town:
    <<: *server
    command: [serve, --zones, town]
    environment:
      <<: *server-environment
      GRIDHOLD_PORT: "8765"
      GRIDHOLD_ADVERTISE: 127.0.0.1:8765

  wilds:
    <<: *server
    command: [serve, --zones, "field,dungeon,chapel"]
    environment:
      <<: *server-environment
      GRIDHOLD_PORT: "8766"
      GRIDHOLD_ADVERTISE: 127.0.0.1:8766

  bots:
    <<: *gridhold
    network_mode: service:pod
    command: [bots, "ws://127.0.0.1:8765", --count, "${BOTS:-20}", --seconds, "0"]
    healthcheck: { disable: true }
    depends_on:
      town: { condition: service_healthy }
      wilds: { condition: service_healthy }

volumes:
  database:
