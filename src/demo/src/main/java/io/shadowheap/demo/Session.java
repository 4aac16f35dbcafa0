package io.shadowheap.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One customer's visit. */
final class Session {
    private static final int STATE_BYTES = 4096;

    record CartLine(int productId, long priceCents) {}

    final String id = UUID.randomUUID().toString();
    final List<CartLine> cart = new ArrayList<>();

    /** Where the customer has been, for the back button. */
    final byte[] viewState = new byte[STATE_BYTES];
}
