# Gyre in a container. This file has not been tried with a container engine.
#   podman build -t gyre .
#   podman run --rm -it -v "$PWD:/work" gyre
FROM debian:12 AS build
RUN apt-get update && apt-get install -y make
COPY . /gyre
RUN make -C /gyre clean package

FROM debian:12
COPY --from=build /gyre/build/gyre_*.deb /tmp/
RUN apt-get update && apt-get install -y /tmp/gyre_*.deb && rm -r /tmp/gyre_*.deb /var/lib/apt/lists
WORKDIR /work
CMD ["bash"]
