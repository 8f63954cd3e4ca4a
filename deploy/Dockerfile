# From the repository's root: docker build --file deploy/Dockerfile --tag shotlock .

FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/shotlock
WORKDIR /source
COPY . .
# The versions that the tests ran on. Those of the s3 extra are in the second file.
RUN /opt/shotlock/bin/pip install --no-cache-dir -c requirements.txt -c requirements-dev.txt '.[s3]'

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core fonts-noto-color-emoji libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data shotlock \
    && install --directory --owner shotlock --mode 700 /data /backups
COPY --from=build /opt/shotlock /opt/shotlock
ENV PATH=/opt/shotlock/bin:$PATH SHOTLOCK_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["shotlock"]
CMD ["serve", "--host", "0.0.0.0"]
