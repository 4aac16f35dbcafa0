package io.shadowheap.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a PostgreSQL other than the embedded one. */
final class OutsideDatabase {
    private static final String PASSWORD_VARIABLE = "SHADOWHEAP_DB_PASSWORD";

    @Option(
            names = "--db",
            paramLabel = "JDBC_URL",
            description =
                    "An outside PostgreSQL, as jdbc:postgresql://HOST/DATABASE?user=USER. Its password comes from "
                            + PASSWORD_VARIABLE + " or ~/.pgpass.")
    private @Nullable String url;

    /** Null for the embedded database. */
    @Nullable
    String url() {
        if (url != null && !url.startsWith("jdbc:postgresql:")) {
            throw CommandFailure.badInput("--db must start with jdbc:postgresql:");
        }
        return url;
    }

    static Connection connect(String url) {
        try {
            return DriverManager.getConnection(url, credentials());
        } catch (SQLException e) {
            throw CommandFailure.failed("cannot connect to the database of --db: " + e.getMessage());
        }
    }

    static Properties credentials() {
        var credentials = new Properties();
        String password = System.getenv(PASSWORD_VARIABLE);
        if (password != null) {
            credentials.setProperty("password", password);
        }
        return credentials;
    }
}
