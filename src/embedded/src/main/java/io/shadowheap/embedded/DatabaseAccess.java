package io.shadowheap.embedded;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Properties;

/** The embedded database's port and its roles' passwords, kept in a file that only its owner can read. */
public final class DatabaseAccess {
    private static final String FILE = "database.properties";
    private static final int PASSWORD_BYTES = 24;

    public enum Role {
        ADMIN("postgres", "postgres"),
        /** Owns the history. */
        SERVICE("shadowheap", "shadowheap"),
        /** Can read the history, and nothing else. */
        READER("shadowheap_reader", "shadowheap");

        private final String user;
        private final String database;

        Role(String user, String database) {
            this.user = user;
            this.database = database;
        }

        public String user() {
            return user;
        }
    }

    private final Properties values = new Properties();

    private DatabaseAccess() {}

    public static boolean existsIn(Path dataDirectory) {
        return Files.exists(dataDirectory.resolve(FILE));
    }

    public static DatabaseAccess read(Path dataDirectory) throws IOException {
        var access = new DatabaseAccess();
        try (Reader in = Files.newBufferedReader(dataDirectory.resolve(FILE))) {
            access.values.load(in);
        }
        return access;
    }

    /** Records the port, and makes up the passwords on first use. */
    static DatabaseAccess publish(Path dataDirectory, int port) throws IOException {
        DatabaseAccess access = existsIn(dataDirectory) ? read(dataDirectory) : new DatabaseAccess();
        access.values.setProperty("port", Integer.toString(port));
        for (Role role : Role.values()) {
            access.values.computeIfAbsent(role.user + ".password", key -> newPassword());
        }
        // A temporary file is owner-only from its birth.
        Path draft = Files.createTempFile(dataDirectory, FILE, null);
        try (Writer out = Files.newBufferedWriter(draft, StandardOpenOption.WRITE, StandardOpenOption.SYNC)) {
            access.values.store(out, null);
        }
        Files.move(draft, dataDirectory.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        return access;
    }

    public String url(Role role) {
        return "jdbc:postgresql://" + Ports.LOOPBACK + ":" + values.getProperty("port") + "/" + role.database;
    }

    public String password(Role role) {
        return values.getProperty(role.user + ".password", "");
    }

    public Connection connect(Role role) throws SQLException {
        return DriverManager.getConnection(url(role), role.user, password(role));
    }

    private static String newPassword() {
        byte[] secret = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
