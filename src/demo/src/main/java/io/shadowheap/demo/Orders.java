package io.shadowheap.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** The orders that wait to be shipped. Shipping keeps pace, so the table stays the same size. */
final class Orders {
    private static final int WAITING_ORDERS = 200;

    private final PreparedStatement insert;
    private final PreparedStatement ship;
    private long lastOrder;

    Orders(Connection database) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("""
                    create table order_lines(
                        order_id bigint, line int, product_id int, price_cents bigint, primary key (order_id, line))""");
        }
        insert = database.prepareStatement("insert into order_lines values (?, ?, ?, ?)");
        ship = database.prepareStatement("delete from order_lines where order_id = ?");
    }

    void place(Session session) throws SQLException {
        lastOrder++;
        int lineNo = 0;
        for (Session.CartLine line : session.cart) {
            insert.setLong(1, lastOrder);
            insert.setInt(2, ++lineNo);
            insert.setInt(3, line.productId());
            insert.setLong(4, line.priceCents());
            insert.executeUpdate();
        }
        ship.setLong(1, lastOrder - WAITING_ORDERS);
        ship.executeUpdate();
    }
}
