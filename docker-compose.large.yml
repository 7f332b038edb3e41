# PostgreSQL, and two processes with a shard each. Set POSTGRES_PASSWORD in .env, and run:
#   docker compose -f docker-compose.yml -f docker-compose.large.yml up -d --build
x-shard: &shard
  CALTROP_DATABASE_URL: postgresql://caltrop@postgres/caltrop
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
  CALTROP_SHARD_COUNT: "2"

x-after-postgres: &after-postgres
  postgres:
    condition: service_healthy

services:
  caltrop:
    environment:
      <<: *shard
      CALTROP_SHARD_IDS: "0"
    depends_on: *after-postgres

  caltrop-1:
    extends:
      file: docker-compose.yml
      service: caltrop
    environment:
      <<: *shard
      CALTROP_SHARD_IDS: "1"
    depends_on: *after-postgres

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: caltrop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, caltrop]
      interval: 5s
      retries: 12

volumes:
  postgres:
