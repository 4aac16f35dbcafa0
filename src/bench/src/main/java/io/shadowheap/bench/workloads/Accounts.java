package io.shadowheap.bench.workloads;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.SplittableRandom;

/** Updates and queries an H2 table in memory. */
final class Accounts implements Workload.Operation {
    private static final int ROWS = 150_000;

    private final ThreadLocal<Connection> connections = ThreadLocal.withInitial(Accounts::connect);

    Accounts() throws SQLException {
        try (var setUp = connections.get().createStatement()) {
            setUp.execute("create table account(id int primary key, owner varchar, cents bigint) as"
                    + " select x, 'owner-' || x, x * 100 from system_range(1, " + ROWS + ")");
        }
    }

    @Override
    public void run(SplittableRandom random) throws SQLException {
        int id = 1 + random.nextInt(ROWS);
        Connection connection = connections.get();
        try (PreparedStatement update =
                        connection.prepareStatement("update account set owner = ?, cents = ? where id = ?");
                PreparedStatement query = connection.prepareStatement(
                        "select max(owner), sum(cents) from account where id between ? and ?")) {
            update.setString(1, "owner-" + random.nextInt(ROWS));
            update.setLong(2, random.nextLong(1_000_000));
            update.setInt(3, id);
            update.executeUpdate();
            query.setInt(1, id);
            query.setInt(2, id + 20);
            try (ResultSet result = query.executeQuery()) {
                result.next();
            }
        }
    }

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:h2:mem:accounts;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=60000");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
