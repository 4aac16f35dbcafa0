# Kafka, PostgreSQL and the service on one machine. docs/deploy.md has the commands that make the secrets.
# Kafka has no authentication here, so its port, like the service's, is published on loopback alone.
name: shadowheap

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LISTENERS: AGENTS://:9092,SERVICE://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: AGENTS://localhost:9092,SERVICE://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: AGENTS:PLAINTEXT,SERVICE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    healthcheck:
      test: [CMD, nc, -z, localhost, "19092"]
      interval: 5s
      retries: 30

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: shadowheap
      POSTGRES_PASSWORD_FILE: /run/secrets/db-password
    secrets: [db-password]
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=shadowheap]
      interval: 5s
      retries: 30

  shadowheap:
    image: shadowheap:0.1.0
    build:
      context: ../target/shadowheap
      dockerfile: ../../deploy/Dockerfile
    restart: unless-stopped
    command:
      - serve
      - --data=/data
      - --host=0.0.0.0
      - --kafka=kafka:19092
      - --db=jdbc:postgresql://postgres/shadowheap?user=shadowheap
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["service:/data"]
    environment:
      SHADOWHEAP_TOKEN_FILE: /run/secrets/token
      SHADOWHEAP_DB_PASSWORD_FILE: /run/secrets/db-password
    secrets: [token, db-password]
    mem_limit: 4g
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}

secrets:
  token: {file: secrets/token}
  db-password: {file: secrets/db-password}

volumes:
  kafka:
  postgres:
  service:
