# The image holds GPL and LGPL libraries. Before passing it on, read Licences in docs/hosting.md.
FROM python:3.11-slim-bookworm AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/caltrop UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
RUN pip install --no-cache-dir uv
WORKDIR /source
# The dependencies first, so that a change to the code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 caltrop && install -d -o caltrop -g caltrop /data
COPY --from=build /opt/caltrop /opt/caltrop
# The volume keeps the picture model too, so it is downloaded once.
ENV PATH=/opt/caltrop/bin:$PATH XDG_DATA_HOME=/data HF_HOME=/data/huggingface
USER caltrop
WORKDIR /data
VOLUME /data
ENTRYPOINT ["caltrop"]
CMD ["run"]
