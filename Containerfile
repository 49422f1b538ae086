# Confined grading on macOS, Windows, or any other system with Docker or Podman.
# docs/confinement.md has the commands.
FROM debian:bookworm-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates libseccomp2 python3-venv tzdata \
    && rm -rf /var/lib/apt/lists/*

# Any other libraries that your lessons or students use: --build-arg LIBRARIES="pandas seaborn"
ARG LIBRARIES=""
ENV BAYES_COURSE_MIRROR=/opt/mirror
COPY . /src
# In one step, so that the mirror is hard links and takes no room.
RUN python3 -m venv /opt/bayes \
    && /opt/bayes/bin/pip install --no-cache-dir /src $LIBRARIES \
    && rm -rf /src \
    && /opt/bayes/bin/python -c "import matplotlib.pyplot" \
    && /opt/bayes/bin/python -m bayes_course.sandbox.mirror $BAYES_COURSE_MIRROR solutions_lib

# It must start as root to confine students with no Landlock. Afterwards it gives what it wrote to
# the owner of the course folder. A shell acts on a signal only between commands or in `wait`, and
# a command in the background ignores SIGINT, so both signals are passed on as SIGTERM.
RUN printf '%s\n' '#!/bin/sh' \
    'trap "chown -Rh --from=0 --reference=/course /course 2>/dev/null" EXIT' \
    'stop() { kill $! 2>/dev/null; wait; exit $1; }' \
    'trap "stop 130" INT' \
    'trap "stop 143" TERM' \
    '/opt/bayes/bin/bayes-course "$@" &' \
    'wait $!' > /opt/entry \
    && chmod +x /opt/entry

WORKDIR /course
ENTRYPOINT ["/opt/entry"]
