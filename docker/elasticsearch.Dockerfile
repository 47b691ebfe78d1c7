FROM elasticsearch:8.19.3
COPY --chown=1000:0 ontolink/servers/settings/elasticsearch.yml config/elasticsearch.yml
# Listen on the container's network. The full server also has a module that downloads maps.
RUN printf '%s\n' 'http.host: 0.0.0.0' 'ingest.geoip.downloader.enabled: false' \
    >> config/elasticsearch.yml
