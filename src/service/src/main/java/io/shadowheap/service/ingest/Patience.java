package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransactionException;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.common.KafkaException;
import org.jboss.logging.Logger.Level;

/** Waits out an outage of PostgreSQL or Kafka. Nothing is lost meanwhile, since the frames stay in the log. */
public final class Patience {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** PostgreSQL's error classes "data exception" and "program limit exceeded". */
    private static final Pattern REFUSED_DATA = Pattern.compile("(22|54)...");

    private static final AtomicInteger WAITING = new AtomicInteger();

    private Patience() {}

    /** Whether any work is held up by an outage. */
    public static boolean isWaiting() {
        return WAITING.get() > 0;
    }

    /**
     * Tries until the work succeeds, or fails for another reason than an outage.
     *
     * @throws CancellationException once stopped
     */
    static <T> T untilDone(String what, BooleanSupplier stopped, Supplier<T> work) {
        boolean waiting = false;
        try {
            while (!stopped.getAsBoolean()) {
                try {
                    return work.get();
                } catch (RuntimeException e) {
                    if (!isOutage(e)) {
                        throw e;
                    } else if (!waiting) {
                        waiting = true;
                        // One line for an outage, however many runs it holds up.
                        if (WAITING.getAndIncrement() == 0 && !stopped.getAsBoolean()) {
                            Log.warnf("Cannot %s, and will keep trying: %s", what, e);
                        }
                    }
                    LockSupport.parkNanos(PAUSE.toNanos());
                }
            }
            throw new CancellationException();
        } finally {
            WAITING.addAndGet(waiting ? -1 : 0);
        }
    }

    /** For work that comes round again anyway. */
    public static void once(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            Log.log(
                    isOutage(e) || e instanceof CancellationException ? Level.DEBUG : Level.ERROR,
                    "Work failed, and will be tried again",
                    e);
        }
    }

    private static boolean isOutage(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return !REFUSED_DATA.matcher(String.valueOf(sql.getSQLState())).matches();
            } else if (cause instanceof KafkaException) {
                return true;
            }
        }
        return error instanceof QuarkusTransactionException || error instanceof PersistenceException;
    }
}
