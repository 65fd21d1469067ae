# Run "deploy/make-secrets compose" once, then "docker compose up --build --wait". See docs/guides/deploy.md.
name: heldout

x-service: &service
  restart: unless-stopped
  security_opt: ['no-new-privileges:true']
  logging:
    driver: local

x-heldout: &heldout
  <<: *service
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  # Longer than the 25 seconds that a process takes at most to drain.
  stop_grace_period: 30s

x-redis-url: &redis-url redis://:${REDIS_PASSWORD:?run deploy/make-secrets compose}@redis:6379
x-auditor-token: &auditor-token ${HELDOUT_AUDITOR_TOKEN:?run deploy/make-secrets compose}
x-metrics-token: &metrics-token ${HELDOUT_METRICS_TOKEN:?run deploy/make-secrets compose}

# The bucket for binary and large files, if there is one. Empty counts as unset.
x-bucket: &bucket
  HELDOUT_S3_URL: ${HELDOUT_S3_URL:-}
  HELDOUT_S3_ENDPOINT: ${HELDOUT_S3_ENDPOINT:-}
  AWS_REGION: ${AWS_REGION:-}

services:
  postgres:
    <<: *service
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: heldout
      POSTGRES_DB: heldout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-secrets compose}
    shm_size: 256mb
    volumes: ['postgres:/var/lib/postgresql/data']
    networks: [database]
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, heldout]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7.4-bookworm
    command:
      - redis-server
      - --appendonly
      - 'yes'
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?run deploy/make-secrets compose}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/make-secrets compose}
    volumes: ['redis:/data']
    networks: [queue]
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 5s
      start_period: 60s

  # The gate, the workers and the auditor take their health check from the image.
  gate:
    <<: *heldout
    command: [gate, --host, 0.0.0.0, --port, '8080']
    environment:
      <<: *bucket
      AWS_ACCESS_KEY_ID: ${GATE_S3_KEY_ID:-}
      AWS_SECRET_ACCESS_KEY: ${GATE_S3_SECRET:-}
      DATABASE_URL: postgresql://heldout:${POSTGRES_PASSWORD:?run deploy/make-secrets compose}@postgres:5432/heldout
      REDIS_URL: *redis-url
      HELDOUT_ADMIN_TOKEN: ${HELDOUT_ADMIN_TOKEN:?run deploy/make-secrets compose}
      HELDOUT_AUDITOR_TOKEN: *auditor-token
      HELDOUT_SIGNING_KEY_FILE: /run/secrets/signing-key
      HELDOUT_METRICS_TOKEN: *metrics-token
      HELDOUT_LOG_LEVEL: ${HELDOUT_LOG_LEVEL:-info}
    secrets: [signing-key]
    ports: ['${GATE_ADDRESS:-127.0.0.1:8080}:8080']
    networks: [public, database, queue, metrics]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  # It has no fixed name and publishes no port, so that "--scale worker=N" works.
  worker:
    <<: *heldout
    command: [worker, --host, 0.0.0.0, --port, '8080', --threads, '${WORKER_THREADS:-2}']
    environment:
      REDIS_URL: *redis-url
      HELDOUT_METRICS_TOKEN: *metrics-token
      HELDOUT_LOG_LEVEL: ${HELDOUT_LOG_LEVEL:-info}
    networks: [queue, metrics]
    depends_on:
      redis: { condition: service_healthy }

  # A worker for the command evaluator in deploy/project. It starts only with "--profile sandbox".
  sandbox:
    <<: *heldout
    profiles: [sandbox]
    command: [worker, --host, 0.0.0.0, --port, '8080', --config, /project/heldout.yaml, --evaluator, grader]
    environment:
      <<: *bucket
      # A key that can only read, since this container runs what agents propose.
      AWS_ACCESS_KEY_ID: ${WORKER_S3_KEY_ID:-}
      AWS_SECRET_ACCESS_KEY: ${WORKER_S3_SECRET:-}
      # On disk, where /tmp is in memory.
      HELDOUT_CACHE_DIR: /app/cache
      REDIS_URL: *redis-url
      HELDOUT_METRICS_TOKEN: *metrics-token
      HELDOUT_LOG_LEVEL: ${HELDOUT_LOG_LEVEL:-info}
    security_opt:
      - no-new-privileges:true
      # Docker's own profiles refuse new namespaces and mounts.
      - seccomp=unconfined
      - apparmor=unconfined
      # Linux mounts a new /proc only where no part of the old one is covered.
      - systempaths=unconfined
    # The cache has no name, so that each container gets one of its own.
    volumes: ['./deploy/project:/project:ro', /app/cache]
    # Commands run from a copy of the project that is kept here, and Docker's default is noexec.
    tmpfs: ['/tmp:exec,size=1g,mode=1777']
    # 1 GiB for the worker, 1 for /tmp, and 6 for commands. docs/guides/deploy.md says how to fit their caps to it.
    mem_limit: 8g
    networks:
      queue:
      # Prometheus looks workers up by this name.
      metrics: { aliases: [worker] }
    depends_on:
      redis: { condition: service_healthy }

  # It is a client of the gate like any other, and the only service that calls a model.
  auditor:
    <<: *heldout
    command: [auditor, --host, 0.0.0.0, --port, '8080']
    environment:
      HELDOUT_URL: http://gate:8080
      HELDOUT_TOKEN: *auditor-token
      # Empty counts as unset.
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
      GEMINI_BASE_URL: ${GEMINI_BASE_URL:-}
      HELDOUT_MODEL_URL: ${HELDOUT_MODEL_URL:-}
      HELDOUT_MODEL_KEY: ${HELDOUT_MODEL_KEY:-}
      HELDOUT_AUDITOR_MODELS: ${HELDOUT_AUDITOR_MODELS:-}
      HELDOUT_METRICS_TOKEN: *metrics-token
      HELDOUT_LOG_LEVEL: ${HELDOUT_LOG_LEVEL:-info}
    networks: [public, metrics]
    depends_on:
      gate: { condition: service_healthy }

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    volumes:
      - ./deploy/observability/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    secrets: [metrics-token]
    networks: [metrics, dashboards]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:9090/-/ready']
      interval: 10s
      start_period: 60s

  grafana:
    <<: *service
    image: grafana/grafana:13.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make-secrets compose}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/promotions.json
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
    volumes:
      - ./deploy/observability/grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/observability/grafana/providers:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/observability/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ['${GRAFANA_ADDRESS:-127.0.0.1:3000}:3000']
    networks: [dashboards]
    depends_on:
      prometheus: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:3000/api/health']
      interval: 10s
      start_period: 60s

secrets:
  # Compose mounts this file with the host's owner and mode. So anyone may read the file, the gate's user
  # included, and it is the folder that keeps the host's other users out.
  signing-key:
    file: ./deploy/secrets/signing-key.pem
  # Prometheus takes no token from its environment, so Compose writes this one into a file.
  metrics-token:
    environment: HELDOUT_METRICS_TOKEN

# A worker shares no network with PostgreSQL, and has no route out. The auditor has a route out, and shares
# no network with PostgreSQL or Redis.
networks:
  public:
  dashboards:
  database: { internal: true }
  queue: { internal: true }
  metrics: { internal: true }

volumes:
  postgres:
  redis:
  prometheus:
  grafana:
