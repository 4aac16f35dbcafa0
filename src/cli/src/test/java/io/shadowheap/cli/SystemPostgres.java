package io.shadowheap.cli;

import com.sun.security.auth.module.UnixSystem;
import io.shadowheap.embedded.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A cluster made with the PostgreSQL that is installed, not with the package's. The service's role is no superuser. */
final class SystemPostgres implements AutoCloseable {
    static final String PASSWORD = "a pa$$word, of sorts";

    private static final int NOBODY = 65534;
    private static final boolean AS_ROOT = new UnixSystem().getUid() == 0;

    private final Path programs = programs().orElseThrow();
    private final Path home = Files.createTempDirectory("shadowheap-postgres");
    private final int port = Ports.require(0, "PostgreSQL");
    private final Map<String, Connection> pollingByDatabase = new HashMap<>();

    SystemPostgres() throws IOException {
        if (AS_ROOT) {
            Files.setAttribute(home, "unix:uid", NOBODY);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "postgres",
                "--auth-local=trust",
                "--auth-host=scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        start();
        administer("create role shadowheap login password '" + PASSWORD + "'");
    }

    /** From POSTGRES_BIN, or else where Debian puts them. */
    static Optional<Path> programs() {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        return Stream.concat(
                        Stream.ofNullable(System.getenv("POSTGRES_BIN")).map(Path::of),
                        Stream.ofNullable(versions)
                                .flatMap(Stream::of)
                                .map(version -> version.toPath().resolve("bin")))
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                .findFirst();
    }

    void start() {
        run(
                "pg_ctl",
                "start",
                "-w",
                "-D",
                "data",
                "-l",
                "log",
                "-o",
                "-p " + port + " -h " + Ports.LOOPBACK + " -k " + home);
    }

    /** With no shutdown checkpoint, so that the next start has to recover. */
    void crash() {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
    }

    void administer(String statement) {
        run("psql", "-c", statement);
    }

    void createDatabase(String name) {
        administer("create database " + name + " owner shadowheap");
    }

    String url(String database) {
        return "jdbc:postgresql://" + Ports.LOOPBACK + ":" + port + "/" + database + "?user=shadowheap";
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(database), "shadowheap", PASSWORD);
    }

    /** The first column, as text. */
    synchronized List<String> query(String database, String sql) throws SQLException {
        // Tests poll through this, and each new connection costs a process and a slow password hash.
        Connection connection = pollingByDatabase.get(database);
        if (connection == null || !connection.isValid(0)) {
            connection = connect(database);
            pollingByDatabase.put(database, connection);
        }
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    void run(String program, String... arguments) {
        List<String> line = new ArrayList<>();
        if (AS_ROOT) {
            line.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        line.add(programs.resolve(program).toString());
        line.addAll(List.of(arguments));
        var command = new ProcessBuilder(line).directory(home.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("PG"));
        command.environment().put("PGHOST", home.toString());
        command.environment().put("PGPORT", Integer.toString(port));
        command.environment().put("PGUSER", "postgres");
        Packaged.run(command).succeeded();
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(home.resolve("data/postmaster.pid"))) {
            crash();
        }
        FileUtils.deleteDirectory(home.toFile());
    }
}
