# Hosts this game in Docker. Gridhold is in no package index, so first put its wheel in this folder. Copy the one that
# you installed, or build one from Gridhold's checkout or git+URL. From then on the folder needs nothing else.
#
#   python -m pip wheel --no-deps PATH/TO/GRIDHOLD
#   docker compose up --build
#   gridhold play localhost:8765

# The saved game is in the volume NAME_saves, so keep this name, whatever the folder is called.
name: "my-world"

services:
  server:
    build: .
    restart: unless-stopped
    cap_drop: [ALL]
    # To let friends in: publish "0.0.0.0:8765:8765", remove GRIDHOLD_PLAIN, advertise this machine's name or address,
    # and perhaps add a GRIDHOLD_INVITE. `docker compose logs` then shows the link to give them.
    ports: ["127.0.0.1:8765:8765"]
    environment:
      GRIDHOLD_PLAIN: "true"
      GRIDHOLD_ADVERTISE: 127.0.0.1:8765
      # Docker Desktop shows every player as one address in these networks, which would limit the game to 16.
      GRIDHOLD_EXEMPT: 172.16.0.0/12,192.168.0.0/16
    volumes: ["saves:/data"]

volumes:
  saves:
