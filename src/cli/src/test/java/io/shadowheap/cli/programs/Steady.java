package io.shadowheap.cli.programs;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Random;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Inflater;

/** Healthy programs under steady load. */
public final class Steady {
    private Steady() {}

    public static final class H2 extends Program {
        private static final int ROWS = 2000;

        final Connection database = DriverManager.getConnection("jdbc:h2:mem:orders");

        H2() throws SQLException {
            try (Statement statement = database.createStatement()) {
                statement.execute("create table orders(id int primary key, customer int, note varchar)");
                statement.execute("create index on orders(customer)");
                statement.execute("insert into orders select x - 1, mod(x, 97), space(200) from system_range(1, 2000)");
            }
        }

        @Override
        void tick(int tick) throws SQLException {
            try (Statement statement = database.createStatement()) {
                statement.execute("insert into orders values (" + (ROWS + tick) + ", " + tick % 97 + ", space(200))");
                statement.execute("delete from orders where id = " + tick);
                statement.execute("select count(*), max(note) from orders where customer = " + tick % 97);
            }
        }
    }

    public static final class WeakCache extends Program {
        static final Map<Object, byte[]> RENDERED = new WeakHashMap<>();
        final Object[] openDocuments = new Object[200];

        @Override
        void tick(int tick) {
            for (int i = 0; i < 5; i++) {
                Object document = new Object();
                openDocuments[(5 * tick + i) % openDocuments.length] = document;
                RENDERED.put(document, new byte[2000]);
                used = new byte[20_000];
            }
        }
    }

    /** Their cleaners pile up in the JDK's list until the next collection. */
    public static final class DroppedInflaters extends Program {
        @Override
        void tick(int tick) {
            for (int i = 0; i < 20; i++) {
                new Inflater().reset();
            }
        }
    }

    public static final class ExpiringSessions extends Program {
        static final Map<Integer, Session> SESSIONS = new ConcurrentHashMap<>();
        final Random random = new Random(1);

        record Session(int lastTick, byte[] state) {}

        @Override
        void tick(int tick) {
            for (int arrivals = random.nextInt(12); arrivals > 0; arrivals--) {
                SESSIONS.put(
                        random.nextInt(), new Session(tick + random.nextInt(3 * TICKS_PER_SECOND), new byte[3000]));
            }
            if (tick % TICKS_PER_SECOND == 0) {
                SESSIONS.values().removeIf(session -> session.lastTick < tick);
            }
        }
    }

    /** The consumer is as fast as the producer on average, so the queue's length wanders. */
    public static final class BoundedQueue extends Program {
        static final BlockingQueue<byte[]> JOBS = new ArrayBlockingQueue<>(100);
        final Random random = new Random(2);

        @Override
        void tick(int tick) {
            for (int jobs = random.nextInt(20); jobs > 0; jobs--) {
                JOBS.offer(new byte[10_000]);
            }
            for (int jobs = random.nextInt(20); jobs > 0; jobs--) {
                used = JOBS.poll();
            }
        }
    }
}
