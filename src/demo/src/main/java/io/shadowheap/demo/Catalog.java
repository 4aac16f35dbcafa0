package io.shadowheap.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

/** The products, behind a cache of the most recently used. The cache is large, but it is bounded: no leak. */
final class Catalog {
    static final int PRODUCTS = 20_000;
    private static final int CACHED_PRODUCTS = 4_000;

    private final Map<Integer, Product> recent = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, Product> eldest) {
            return size() > CACHED_PRODUCTS;
        }
    };
    private final PreparedStatement byId;

    Catalog(Connection database) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("""
                    create table products(id int primary key, name varchar, blurb varchar, price_cents bigint) as
                    select x, 'Teapot no. ' || x, 'Holds ' || (2 + mod(x, 7)) || ' cups. ', 500 + mod(x * 37, 9000)
                    from system_range(1, %d)""".formatted(PRODUCTS));
        }
        byId = database.prepareStatement("select name, repeat(blurb, 40), price_cents from products where id = ?");
    }

    Product find(int id) throws SQLException {
        Product product = recent.get(id);
        if (product == null) {
            product = load(id);
            recent.put(id, product);
        }
        return product;
    }

    private Product load(int id) throws SQLException {
        byId.setInt(1, id);
        try (ResultSet row = byId.executeQuery()) {
            row.next();
            return new Product(id, row.getString(1), row.getString(2), row.getLong(3));
        }
    }
}
