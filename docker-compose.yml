# Neo4j, Elasticsearch and ontolink. See docs/servers.md.
#
#   echo "ONTOLINK_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose up --detach --wait
#   docker compose run --rm ontolink demo

services:
  neo4j:
    build:
      context: .
      dockerfile: docker/neo4j.Dockerfile
    environment:
      NEO4J_AUTH: neo4j/${ONTOLINK_PASSWORD:?set it to 8 or more letters and digits}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${ONTOLINK_BOLT_PORT:-7687}
      NEO4J_browser_post__connect__cmd: >-
        config {autoComplete: false};
        style http://127.0.0.1:${ONTOLINK_BROWSER_PORT:-7474}/browser/ontolink/style.grass;
        play http://127.0.0.1:${ONTOLINK_BROWSER_PORT:-7474}/browser/ontolink/guide.html
    ports:
      - 127.0.0.1:${ONTOLINK_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${ONTOLINK_BROWSER_PORT:-7474}:7474
    volumes:
      - graph:/data
    healthcheck:
      # cypher-shell reads these two variables, which keeps the password out of the process list.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell 'RETURN 1'
      interval: 10s
      timeout: 30s
      start_period: 2m
    restart: unless-stopped

  elasticsearch:
    build:
      context: .
      dockerfile: docker/elasticsearch.Dockerfile
    environment:
      ELASTIC_PASSWORD: ${ONTOLINK_PASSWORD:?set it to 8 or more letters and digits}
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports:
      - 127.0.0.1:${ONTOLINK_ELASTICSEARCH_PORT:-9200}:9200
    volumes:
      - documents:/usr/share/elasticsearch/data
    healthcheck:
      test:
        - CMD-SHELL
        - >-
          echo "user = elastic:$$ELASTIC_PASSWORD" | curl --config - --silent --fail
          'http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s'
      interval: 10s
      timeout: 30s
      start_period: 2m
    restart: unless-stopped

  ontolink:
    # The profile keeps `up` to the servers; `run ontolink` starts this one.
    profiles: [tool]
    build:
      context: .
      dockerfile: docker/ontolink.Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
      elasticsearch:
        condition: service_healthy
    environment:
      ONTOLINK_NEO4J_URI: bolt://neo4j:7687
      ONTOLINK_NEO4J_PASSWORD: ${ONTOLINK_PASSWORD:?set it to 8 or more letters and digits}
      ONTOLINK_NEO4J_BROWSER_URL: http://127.0.0.1:${ONTOLINK_BROWSER_PORT:-7474}/browser/
      ONTOLINK_ELASTICSEARCH_URL: http://elasticsearch:9200
      ONTOLINK_ELASTICSEARCH_PASSWORD: ${ONTOLINK_PASSWORD:?set it to 8 or more letters and digits}
    # Files that the tool writes for the user should belong to the user.
    user: ${ONTOLINK_USER:-1000:1000}
    volumes:
      - workspace:/var/lib/ontolink
      - ${ONTOLINK_FILES:-.}:/files

volumes:
  graph:
  documents:
  workspace:
