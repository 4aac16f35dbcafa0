package io.shadowheap.embedded;

import io.shadowheap.embedded.DatabaseAccess.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A PostgreSQL server as a child process, with passwords and fsync on. */
public final class EmbeddedPostgres implements AutoCloseable {
    private final PostgresPrograms programs;
    private final Path home;
    private final Path cluster;
    private final DatabaseAccess access;

    private EmbeddedPostgres(DataDirectory data, int port) throws IOException {
        home = data.part("postgres");
        cluster = home.resolve("data");
        programs = new PostgresPrograms(home);
        stopOrphan();
        int freePort = Ports.require(port, "PostgreSQL");
        access = DatabaseAccess.publish(data.root(), freePort);
        if (!Files.exists(cluster)) {
            initialise();
        }
        launch(freePort);
    }

    /** @param port 0 for any free one */
    public static EmbeddedPostgres start(DataDirectory data, int port) throws IOException {
        var server = new EmbeddedPostgres(data, port);
        try {
            server.createRoles();
        } catch (SQLException e) {
            server.close();
            throw new StartupException("cannot set up the database in " + server.cluster + ": " + e.getMessage());
        }
        return server;
    }

    public DatabaseAccess access() {
        return access;
    }

    @Override
    public void close() throws IOException {
        programs.run("pg_ctl", "stop", "-w", "-m", "fast", "-D", cluster.toString());
    }

    /** A killed instance leaves its server running. pg_ctl would take any process with the old id for that server. */
    private void stopOrphan() throws IOException {
        Path pidFile = cluster.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return;
        }
        boolean running = Files.readAllLines(pidFile).stream()
                .limit(1)
                .filter(line -> line.matches("\\d+"))
                .flatMap(line -> ProcessHandle.of(Long.parseLong(line)).stream())
                .anyMatch(this::isServer);
        if (running) {
            close();
        } else {
            Files.delete(pidFile);
        }
    }

    private boolean isServer(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("postgres -D " + cluster);
    }

    /** Builds the cluster aside, so that an interrupted first start leaves none. */
    private void initialise() throws IOException {
        Path draft = home.resolve("initialising");
        FileUtils.deleteDirectory(draft.toFile());
        Path password = Files.writeString(Files.createTempFile(home, "password", null), access.password(Role.ADMIN));
        try {
            programs.handOver(password);
            programs.run(
                    "initdb",
                    "--pgdata=" + draft,
                    "--username=" + Role.ADMIN.user(),
                    "--pwfile=" + password,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--no-locale");
        } finally {
            Files.delete(password);
        }
        Files.move(draft, cluster);
    }

    private void launch(int port) throws IOException {
        Path log = home.resolve("server.log");
        Files.deleteIfExists(log);
        String options =
                "-p " + port + " -c listen_addresses=" + Ports.LOOPBACK + " -c unix_socket_directories= -c jit=off";
        try {
            programs.run("pg_ctl", "start", "-w", "-D", cluster.toString(), "-l", log.toString(), "-o", options);
        } catch (StartupException e) {
            throw new StartupException(e.getMessage() + " See " + log);
        }
    }

    /** Each step may be repeated, so that a first start that was cut short is completed by the next. */
    private void createRoles() throws SQLException {
        try (Connection admin = access.connect(Role.ADMIN);
                Statement statement = admin.createStatement()) {
            for (Role role : List.of(Role.SERVICE, Role.READER)) {
                if (!finds(statement, "select from pg_roles where rolname = '" + role.user() + "'")) {
                    statement.execute("create role " + role.user() + " login password '" + access.password(role) + "'");
                }
            }
            statement.execute("alter role " + Role.READER.user() + " set default_transaction_read_only = on");
            if (!finds(statement, "select from pg_database where datname = 'shadowheap'")) {
                statement.execute("create database shadowheap owner " + Role.SERVICE.user());
            }
        }
        try (Connection owner = access.connect(Role.SERVICE);
                Statement statement = owner.createStatement()) {
            statement.execute("revoke temporary on database shadowheap from public");
            statement.execute("alter default privileges grant usage on schemas to " + Role.READER.user());
            statement.execute("alter default privileges grant select on tables to " + Role.READER.user());
        }
    }

    private static boolean finds(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            return rows.next();
        }
    }
}
