# A public game at a name of your own, behind Caddy. See docs/hosting/friends.md.
#
#   DOMAIN=game.example.org docker compose -f deploy/compose.caddy.yaml up --build --detach

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    cap_drop: [ALL]
    command: [serve]
    environment:
      # It publishes no port, so only Caddy reaches it.
      GRIDHOLD_PLAIN: "true"
      GRIDHOLD_ADVERTISE: https://${DOMAIN:?set it to the name that points at this machine}
      GRIDHOLD_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
      GRIDHOLD_INVITE: ${INVITE:-}
    volumes: ["saves:/data"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      GAME: server:8765
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  saves:
  certificates:
