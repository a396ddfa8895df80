# Hosts this game in Docker. Gridhold is in no package index, so first put its wheel in this folder. Copy the one that
# you installed, or build one from Gridhold's checkout or git+URL. From then on the folder needs nothing else.
#
#   python -m pip wheel --no-deps PATH/TO/GRIDHOLD
#   docker compose up --build
#   gridhold play localhost:8765

services:
  server:
    build: .
    restart: unless-stopped
    cap_drop: [ALL]
    # To let friends in: publish "8765:8765", remove GRIDHOLD_PLAIN, advertise this machine's name or address, and
    # perhaps add a GRIDHOLD_INVITE. `docker compose logs` then shows the URL to give them.
    ports: ["127.0.0.1:8765:8765"]
    environment:
      GRIDHOLD_PLAIN: "true"
      GRIDHOLD_ADVERTISE: 127.0.0.1:8765
    volumes: ["saves:/data"]

volumes:
  saves:
