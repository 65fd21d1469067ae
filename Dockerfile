FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY .swcrc tsconfig.json tsconfig.base.json ./
COPY scripts scripts
COPY prisma prisma
COPY libs libs
COPY apps apps
RUN node scripts/prepare.js

FROM node:24-bookworm-slim AS dependencies
WORKDIR /dependencies
COPY package.json package-lock.json .npmrc ./
# The database client names Prisma's tools and TypeScript as optional peers, so --omit=dev alone would keep them.
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# For command evaluators. Their sandbox needs util-linux and bubblewrap 0.8 or later, which Debian 12 has.
# Node brings its own certificates, and Python does not.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap ca-certificates python3 util-linux \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
# Root owns these files, so the process cannot change its own code.
COPY --from=dependencies /dependencies/node_modules node_modules
COPY package.json LICENSE ./
COPY bin bin
COPY examples examples
COPY prisma prisma
COPY --from=build /build/dist dist
RUN chmod -R a+rX bin examples prisma package.json && chmod a+x bin/heldout.js && ln -s heldout.js bin/heldout
# A new volume takes the mode of the folder that it covers, and a worker must be able to write in its cache.
RUN mkdir -m 1777 cache
ENV NODE_ENV=production PATH=/app/bin:$PATH
# The base image's "node" user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8080/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["heldout"]
CMD ["gate", "--host", "0.0.0.0", "--port", "8080"]
