# Holds the archive that `make dist` builds:
#
#   make dist && podman build --tag linkproof:0.1.0 --file Containerfile target/dist
FROM debian:12-slim
ADD linkproof-*.tar.gz /opt/
RUN ln -s /opt/linkproof-*/bin/linkproof /usr/local/bin/linkproof && linkproof --version | grep '^UCX'
ENTRYPOINT ["linkproof"]
CMD ["--help"]
