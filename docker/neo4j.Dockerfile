# The same Browser as `ontolink up` serves, with our style and guide inside its archive.
FROM maven:3.9-eclipse-temurin-17 AS browser
WORKDIR /build
COPY ontolink/servers/static browser/ontolink
RUN mvn --batch-mode --quiet dependency:copy \
        -Dartifact=org.neo4j.client:neo4j-browser:5.24.0 -DoutputDirectory=. \
    && echo '064b3291c4236002c9ea04c89592ebebc80fe1f790eda36642599c9a1ee80bb8  neo4j-browser-5.24.0.jar' \
        | sha256sum --check \
    && jar --update --file neo4j-browser-5.24.0.jar browser/ontolink

FROM neo4j:5.26.30-community
# Neo4j serves Browser from web/ if that has one, and otherwise from its class path.
RUN rm -rf /var/lib/neo4j/web /var/lib/neo4j/lib/neo4j-browser*
COPY --from=browser /build/neo4j-browser-5.24.0.jar /var/lib/neo4j/lib/
# The image's own file holds the Java options. A setting may appear only once, so ours replace its.
COPY ontolink/servers/settings/neo4j.conf /tmp/shared.conf
RUN awk -F= 'NR == FNR { ours[$1]; print; next } !($1 in ours)' \
        /tmp/shared.conf /var/lib/neo4j/conf/neo4j.conf > /tmp/neo4j.conf \
    && cat /tmp/neo4j.conf > /var/lib/neo4j/conf/neo4j.conf
