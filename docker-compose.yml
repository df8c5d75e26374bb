# The first start makes a database password and an admin key. To read the key:
#   docker compose exec singleworld cat /data/first-admin.key
services:
  singleworld:
    build: .
    environment:
      SINGLEWORLD_DATABASE_URL: postgresql://singleworld@database/singleworld
      SINGLEWORLD_CORS_ORIGINS: ${SINGLEWORLD_CORS_ORIGINS:-}
      SINGLEWORLD_WORKERS: ${SINGLEWORLD_WORKERS:-}
      SINGLEWORLD_PATH_PREFIX: ${SINGLEWORLD_PATH_PREFIX:-}
      SINGLEWORLD_PUBLIC_URL: ${SINGLEWORLD_PUBLIC_URL:-}
      SINGLEWORLD_OIDC_ISSUER: ${SINGLEWORLD_OIDC_ISSUER:-}
      SINGLEWORLD_OIDC_ROLES: ${SINGLEWORLD_OIDC_ROLES:-}
      SINGLEWORLD_OIDC_GROUPS_CLAIM: ${SINGLEWORLD_OIDC_GROUPS_CLAIM:-}
      SINGLEWORLD_OIDC_AUDIENCE: ${SINGLEWORLD_OIDC_AUDIENCE:-}
      SINGLEWORLD_OIDC_CLIENT_ID: ${SINGLEWORLD_OIDC_CLIENT_ID:-}
      SINGLEWORLD_OIDC_CLIENT_SECRET: ${SINGLEWORLD_OIDC_CLIENT_SECRET:-}
      SINGLEWORLD_OIDC_SCOPES: ${SINGLEWORLD_OIDC_SCOPES:-}
      SINGLEWORLD_SESSION_SECONDS: ${SINGLEWORLD_SESSION_SECONDS:-}
      SINGLEWORLD_SIGNING_KEY_FILE: /data/singleworld.signing-key
      PGPASSFILE: /secrets/pgpass
      FIRST_KEY_FILE: /data/first-admin.key
    volumes:
      - first-key:/data # also holds the key that signs histories, so keep it and back it up
      - password:/secrets:ro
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
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    # The password is the one given, else the one kept, else a new one. The service, user 10001, gets it as `pgpass`.
    command:
      - sh
      - -ec
      - |
        (
          cd /secrets
          umask 077
          [ -z "$$POSTGRES_PASSWORD" ] || printf %s "$$POSTGRES_PASSWORD" > password
          [ -s password ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > password
          sed 's/[:\\]/\\&/g; s/^/*:*:*:singleworld:/' password > pgpass
          chown 10001 pgpass
        )
        export POSTGRES_PASSWORD="$$(cat /secrets/password)"
        exec docker-entrypoint.sh postgres
    volumes:
      - password:/secrets
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=singleworld]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  database:
  password:
  first-key:
