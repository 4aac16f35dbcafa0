package io.shadowheap.demo;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Random;

/** Sends a steady flow of customers through the shop, for as long as the process that started it lives. */
public final class Shop {
    private static final long MILLIS_BETWEEN_VISITS = 20;

    private Shop() {}

    public static void main(String[] args) throws SQLException, InterruptedException {
        Optional<ProcessHandle> starter = ProcessHandle.current().parent();
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:shop;DB_CLOSE_ON_EXIT=FALSE")) {
            var storefront = new Storefront(database);
            var customers = new Random(1);
            while (starter.map(ProcessHandle::isAlive).orElse(true)) {
                storefront.visit(customers);
                Thread.sleep(MILLIS_BETWEEN_VISITS);
            }
        }
    }
}
