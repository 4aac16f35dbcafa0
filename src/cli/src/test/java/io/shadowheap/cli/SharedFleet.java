package io.shadowheap.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One {@link Fleet} for all test classes, started when first wanted. JUnit closes it after the last. */
final class SharedFleet implements BeforeAllCallback {
    /** The classes that use it take turns. */
    static final String LOCK = "fleet";

    private ExtensionContext.Store store;

    @Override
    public void beforeAll(ExtensionContext context) {
        store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    }

    Fleet get() throws IOException {
        assumeTrue(
                SystemPostgres.programs().isPresent(), "no PostgreSQL is installed; set POSTGRES_BIN to its programs");
        if (store.get(Fleet.class) == null) {
            store.put(Fleet.class, new Fleet(Files.createTempDirectory("shadowheap-fleet")));
        }
        return store.get(Fleet.class, Fleet.class);
    }
}
