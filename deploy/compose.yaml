# One server with bots, for this machine only. See docs/hosting/docker.md.
#
#   docker compose -f deploy/compose.yaml up --build --scale bots=2
#   gridhold play localhost:8765

x-gridhold: &gridhold
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  cap_drop: [ALL]

services:
  server:
    <<: *gridhold
    command: [serve]
    ports: ["127.0.0.1:8765:8765"]
    environment:
      # These two suit only a port that is published on 127.0.0.1. Change them before you let others in.
      GRIDHOLD_PLAIN: "true"
      GRIDHOLD_ADVERTISE: 127.0.0.1:8765
      # Docker's networks. A container of bots is one address, and on Docker Desktop so are all the players.
      GRIDHOLD_EXEMPT: 172.16.0.0/12,192.168.0.0/16
    volumes: ["saves:/data"]

  bots:
    <<: *gridhold
    command: [bots, "ws://server:8765", --count, "${BOTS:-20}", --seconds, "0"]
    healthcheck: { disable: true }
    depends_on:
      server: { condition: service_healthy }

volumes:
  saves:
