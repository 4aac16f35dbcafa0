package io.shadowheap.cli;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a PostgreSQL other than the embedded one. */
final class OutsideDatabase {
    private static final Pattern PASSWORD = Pattern.compile("(?<=[?&])password=([^&]*)&?");

    @Option(
            names = "--db",
            paramLabel = "JDBC_URL",
            description =
                    "An outside PostgreSQL, as jdbc:postgresql://HOST/DATABASE?user=USER. Its password comes from "
                            + "SHADOWHEAP_DB_PASSWORD or ~/.pgpass.")
    private @Nullable String url;

    /** Null for the embedded database. It holds no password, since errors quote it. */
    @Nullable
    String url() {
        if (url != null && !url.startsWith("jdbc:postgresql:")) {
            throw CommandFailure.badInput("--db must start with jdbc:postgresql:");
        }
        return url == null ? null : PASSWORD.matcher(url).replaceAll("").replaceFirst("[?&]$", "");
    }

    Connection connect(String url) {
        try {
            return DriverManager.getConnection(url, credentials());
        } catch (SQLException e) {
            throw CommandFailure.failed("cannot connect to the database of --db: " + e.getMessage());
        }
    }

    Properties credentials() {
        var credentials = new Properties();
        String password = Secret.SHADOWHEAP_DB_PASSWORD.read();
        Matcher inUrl = PASSWORD.matcher(String.valueOf(url));
        if (inUrl.find()) {
            password = URLDecoder.decode(inUrl.group(1), StandardCharsets.UTF_8);
        }
        if (password != null) {
            credentials.setProperty("password", password);
        }
        return credentials;
    }
}
