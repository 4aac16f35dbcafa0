package io.shadowheap.demo;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.random.RandomGenerator;

/** Serves customers. All that a page allocates is garbage once it is sent. */
final class Storefront {
    private static final int PRODUCTS_PER_PAGE = 24;
    private static final int MAX_PAGES_PER_VISIT = 8;
    private static final double SHARE_WHO_BUY = 0.6;

    private final Catalog catalog;
    private final Orders orders;

    Storefront(Connection database) throws SQLException {
        catalog = new Catalog(database);
        orders = new Orders(database);
    }

    void visit(RandomGenerator customer) throws SQLException {
        Session session = Sessions.open();
        for (int pages = customer.nextInt(MAX_PAGES_PER_VISIT) + 1; pages > 0; pages--) {
            int firstProduct = popularProduct(customer);
            byte[] page = render(firstProduct);
            System.arraycopy(page, 0, session.viewState, 0, session.viewState.length);
            session.cart.add(new Session.CartLine(
                    firstProduct, catalog.find(firstProduct).priceCents()));
        }
        if (customer.nextDouble() < SHARE_WHO_BUY) {
            orders.place(session);
            Sessions.close(session);
        }
    }

    private byte[] render(int firstProduct) throws SQLException {
        var html = new StringBuilder("<ul>");
        for (int id = firstProduct; id < firstProduct + PRODUCTS_PER_PAGE; id++) {
            Product product = catalog.find(id);
            html.append("<li><h2>%s</h2><p>%s</p><b>%d.%02d</b></li>"
                    .formatted(
                            product.name(),
                            product.description(),
                            product.priceCents() / 100,
                            product.priceCents() % 100));
        }
        return html.append("</ul>").toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Most customers look at the same few shelves. */
    private static int popularProduct(RandomGenerator customer) {
        return 1 + (int) (Math.pow(customer.nextDouble(), 8) * (Catalog.PRODUCTS - PRODUCTS_PER_PAGE));
    }
}
