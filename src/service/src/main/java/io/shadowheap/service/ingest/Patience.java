package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.quarkus.narayana.jta.QuarkusTransactionException;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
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

    private Patience() {}

    /**
     * Tries until the work succeeds, or fails for another reason than an outage.
     *
     * @throws CancellationException once stopped
     */
    static <T> T untilDone(String what, BooleanSupplier stopped, Supplier<T> work) {
        for (boolean first = true; !stopped.getAsBoolean(); first = false) {
            try {
                return work.get();
            } catch (RuntimeException e) {
                if (!isOutage(e)) {
                    throw e;
                } else if (first && !stopped.getAsBoolean()) {
                    Log.warnf("Cannot %s, and will keep trying: %s", what, e);
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
        throw new CancellationException();
    }

    /** For work that comes round again anyway. */
    public static void once(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            Log.log(isOutage(e) ? Level.DEBUG : Level.ERROR, "Periodic work failed", e);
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
