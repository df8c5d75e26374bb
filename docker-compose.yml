# The service does not start until it has a key. docs/deployment.md gives the first steps.
services:
  singleworld:
    build: .
    environment:
      SINGLEWORLD_DATABASE_URL: postgresql://singleworld@database/singleworld
      SINGLEWORLD_CORS_ORIGINS: ${SINGLEWORLD_CORS_ORIGINS:-}
      SINGLEWORLD_WORKERS: ${SINGLEWORLD_WORKERS:-}
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, as docs/deployment.md shows.}
    ports:
      - 127.0.0.1:8000:8000 # plain HTTP, for a proxy with TLS on this machine
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    tmpfs:
      - /tmp
    stop_grace_period: 35s # longer than SINGLEWORLD_SHUTDOWN_SECONDS
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: singleworld
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=singleworld]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  database:
