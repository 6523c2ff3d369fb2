# Copy .env.example to .env, fill it in, and run: docker compose up -d --build
name: interlock

services:
  interlock:
    build: .
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      DATABASE_URL: postgres://interlock@postgres/interlock
      # Apart from the address, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      INTERLOCK_DIR: /rulebook
      INTERLOCK_DATA_DIR: /data
      HTTP_HOST: 0.0.0.0
      HTTP_PORT: 8080
      HTTP_PUBLIC_URL: ${HTTP_PUBLIC_URL:-http://localhost:${HTTP_PORT:-8080}}
    ports:
      - 127.0.0.1:${HTTP_PORT:-8080}:8080
    volumes:
      # The folder and not its files: a mounted file does not follow an editor or git that replaces it.
      - ${INTERLOCK_DIR:-.}:/rulebook:ro
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    # Long enough for a launch that is under way.
    stop_grace_period: 60s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    logging: &logging
      driver: local

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - ./deploy/postgres-init.sql:/docker-entrypoint-initdb.d/interlock.sql:ro
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, on which the server that runs the first set-up does not listen.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, interlock]
      interval: 5s
      timeout: 5s
      retries: 12
    shm_size: 256mb
    security_opt: ['no-new-privileges:true']
    logging: *logging

volumes:
  data:
  postgres:
