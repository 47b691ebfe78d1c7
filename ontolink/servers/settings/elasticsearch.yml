# Shared by `ontolink up` and Docker Compose, each of which adds its own addresses.
discovery.type: single-node

# A password, but no TLS: the ports are open to this machine only.
xpack.security.enabled: true
xpack.security.autoconfiguration.enabled: false
xpack.security.http.ssl.enabled: false

# The default makes indices read-only on a disk that is 95% full, however much room that leaves.
cluster.routing.allocation.disk.threshold_enabled: false
