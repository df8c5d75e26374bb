FROM python:3.11-slim-bookworm

# What pygraphviz's wheel links to and does not hold. The font is for the figure in a Word file.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-liberation libexpat1 libglib2.0-0 libx11-6 libxext6 libxrender1 \
  && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY pyproject.toml constraints.txt README.md docker-entrypoint.sh ./
COPY service service
COPY migrations migrations
RUN pip install --no-cache-dir -c constraints.txt ".[postgres]" && install docker-entrypoint.sh /usr/local/bin/

RUN useradd --uid 10001 singleworld && install -d -o singleworld /data
# The key that signs histories is made here, as is the default database.
VOLUME /data
USER 10001
WORKDIR /data
ENV SINGLEWORLD_HOST=0.0.0.0 SINGLEWORLD_PORT=8000
EXPOSE 8000

# /readyz needs no key. It reads the database and lays out a drawing, and `docker inspect` shows its reply.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SINGLEWORLD_PORT'])); c.request('GET', os.environ.get('SCRIPT_NAME', '') + '/readyz'); r = c.getresponse(); print(r.read().decode()); sys.exit(r.status != 200)"]
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["serve"]
