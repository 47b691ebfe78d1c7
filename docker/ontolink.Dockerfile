FROM python:3.12-slim
COPY . /src
# Compose chooses the user, so any user must be able to write to the volume.
RUN pip install --no-cache-dir /src && rm -rf /src && mkdir --mode=777 /var/lib/ontolink
ENV HOME=/var/lib/ontolink \
    ONTOLINK_WORKSPACE=/var/lib/ontolink/workspace \
    NUMBA_CACHE_DIR=/var/lib/ontolink/.cache/numba
USER 1000:1000
WORKDIR /files
ENTRYPOINT ["ontolink"]
CMD ["--help"]
