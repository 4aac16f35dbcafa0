package io.shadowheap.service.storage;

import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.hibernate.jdbc.ReturningWork;

/** Plain statements, on the connection that Panache uses in the current transaction or request. */
public final class Sql {
    private Sql() {}

    public static <T> T inTransaction(Callable<T> work) {
        return QuarkusTransaction.requiringNew().call(work);
    }

    public static List<Row> query(String sql, Object... arguments) {
        return withConnection(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, arguments);
                    ResultSet result = statement.executeQuery()) {
                List<Row> rows = new ArrayList<>();
                while (result.next()) {
                    rows.add(Row.read(result));
                }
                return rows;
            }
        });
    }

    /** Returns the number of rows changed. */
    public static int update(String sql, Object... arguments) {
        return withConnection(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, arguments)) {
                return statement.executeUpdate();
            }
        });
    }

    /** PostgreSQL's text holds every character but NUL. */
    public static String storable(String text) {
        return text.replace('\0', '\ufffd');
    }

    static <T> T withConnection(ReturningWork<T> work) {
        return Panache.getSession().doReturningWork(work);
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... arguments)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < arguments.length; index++) {
            statement.setObject(index + 1, arguments[index]);
        }
        return statement;
    }
}
