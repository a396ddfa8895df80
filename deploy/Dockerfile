# From the checkout's root: docker build -f deploy/Dockerfile -t gridhold .
FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/gridhold && /opt/gridhold/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/gridhold /opt/gridhold
# A new named volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --no-create-home gridhold && install -d -o gridhold -m 700 /data
USER 10001
WORKDIR /data
ENV PATH=/opt/gridhold/bin:$PATH
ENV GRIDHOLD_DATA=/data GRIDHOLD_HOST=0.0.0.0
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["gridhold", "health"]
ENTRYPOINT ["gridhold"]
CMD ["serve"]
