# Copy .env.example to .env, put your token in it, and run: docker compose up -d --build
services:
  caltrop:
    build: .
    restart: unless-stopped
    init: true
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      CALTROP_DATABASE_URL: ${CALTROP_DATABASE_URL:-}
      CALTROP_COMMANDS_PER_MINUTE: ${CALTROP_COMMANDS_PER_MINUTE:-}
      CALTROP_MODEL: ${CALTROP_MODEL:-}
      CALTROP_MEMORY_MB: ${CALTROP_MEMORY_MB:-}
      CALTROP_SHARD_COUNT: ${CALTROP_SHARD_COUNT:-}
      CALTROP_SHARD_IDS: ${CALTROP_SHARD_IDS:-}
    volumes:
      - data:/data
    # The work in hand gets 20 seconds to finish.
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, caltrop, health]
      interval: 60s
      timeout: 20s
      start_period: 60s
    logging:
      driver: local

volumes:
  data:
