FROM python:3.13-slim
COPY Dockerfile *.whl /engine/
RUN ls /engine/gridhold-*.whl || { echo "Put Gridhold's wheel in this folder: see the top of compose.yaml."; exit 1; }
RUN pip install --no-cache-dir /engine/*.whl
RUN useradd --uid 10001 --no-create-home gridhold && install -d -o gridhold -m 700 /data
COPY --chown=gridhold . /world
USER 10001
WORKDIR /data
ENV GRIDHOLD_DATA=/data GRIDHOLD_DB=sqlite:////data/game.db GRIDHOLD_HOST=0.0.0.0 GRIDHOLD_WORLD=/world
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["gridhold", "health"]
ENTRYPOINT ["gridhold"]
CMD ["serve"]
