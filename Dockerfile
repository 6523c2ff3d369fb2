FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts && chmod +x dist/cli/main.js

FROM node:24-slim
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY package.json playbook-catalog.yaml /app/
COPY policies /app/policies
COPY migrations /app/migrations
COPY schemas /app/schemas
RUN ln -s /app/dist/cli/main.js /usr/local/bin/interlock && install -d -o 1000 -g 1000 -m 700 /data

ENV NODE_ENV=production INTERLOCK_DIR=/rulebook INTERLOCK_DATA_DIR=/data HTTP_HOST=0.0.0.0 HTTP_PORT=8080
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.HTTP_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["interlock"]
CMD ["serve"]
