package io.shadowheap.cli.programs;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Inflater;

/** Programs that leak in less direct ways. */
public final class SubtleLeaks {
    private SubtleLeaks() {}

    public static final class Plugin {
        static final long[] TABLE = new long[4000];
    }

    static final class PluginLoader extends ClassLoader {
        Object start(byte[] code) throws ReflectiveOperationException {
            return defineClass(null, code, 0, code.length).getConstructor().newInstance();
        }
    }

    /** Each reload leaves a registration behind, and with it the instance, its class, its statics and its loader. */
    public static final class ClassLoaders extends Program {
        static final List<Registration> REGISTRY = new ArrayList<>();

        record Registration(Object plugin) {}

        @Override
        void tick(int tick) throws Exception {
            if (tick % 4 == 0) {
                try (InputStream code = getClass().getResourceAsStream("SubtleLeaks$Plugin.class")) {
                    Object plugin = new PluginLoader().start(code.readAllBytes());
                    REGISTRY.add(new Registration(plugin)); // site of ClassLoaders.REGISTRY
                }
            }
        }
    }

    record Mail(byte[] body) implements Runnable {
        @Override
        public void run() {
            LockSupport.parkNanos(5_000_000);
        }
    }

    public static final class ExecutorQueue extends Program {
        static final ExecutorService MAILER = Executors.newFixedThreadPool(1);

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                MAILER.execute(new Mail(new byte[1000])); // site of ExecutorQueue.MAILER
            }
        }
    }

    public static final class CancelledTimeouts extends Program {
        static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(1);

        @Override
        void tick(int tick) {
            for (int i = 0; i < 50; i++) {
                TIMER.schedule(new Mail(null), 1, TimeUnit.DAYS).cancel(false); // site of CancelledTimeouts.TIMER
            }
        }
    }

    /** The map never grows, but each of its lists does. */
    public static final class ListsInAFixedMap extends Program {
        static final Map<Integer, Route> ROUTES = new ConcurrentHashMap<>();

        record Route(List<double[]> timings) {}

        @Override
        void tick(int tick) {
            for (int id = 0; id < 30; id++) {
                Route route = ROUTES.computeIfAbsent(id, unseen -> new Route(new ArrayList<>()));
                route.timings.add(new double[20]); // site of Route.timings
            }
        }
    }

    public static final class WeakMapValueHoldsKey extends Program {
        static final Map<Object, Notes> NOTES = new WeakHashMap<>();

        record Notes(Object about, byte[] text) {}

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                Object key = new Object();
                NOTES.put(key, new Notes(key, new byte[600])); // site of WeakMapValueHoldsKey.NOTES
            }
        }
    }

    /** Each keeps the cleared reference by which it would have been cleaned up, as a closed socket does. */
    public static final class ClosedInflaters extends Program {
        static final List<Download> FINISHED = new ArrayList<>();

        record Download(Inflater inflater, byte[] buffer) {}

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                var download = new Download(new Inflater(), new byte[600]); // site of ClosedInflaters.FINISHED
                download.inflater.end();
                FINISHED.add(download);
            }
        }
    }

    public static final class StuckFinalizer extends Program {
        static final class Handle {
            final byte[] state;

            Handle(byte[] state) {
                this.state = state;
            }

            @Override
            @SuppressWarnings({"deprecation", "removal"})
            protected void finalize() {
                LockSupport.parkNanos(100_000_000);
            }
        }

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                used = new Handle(new byte[2000]);
            }
            if (tick % 20 == 0) {
                System.gc();
            }
        }
    }

    public static final class KeyWithoutEquals extends Program {
        final Set<Key> seen = new HashSet<>();

        static final class Key {
            final String name;

            Key(String name) {
                this.name = name;
            }
        }

        @Override
        void tick(int tick) {
            for (int i = 0; i < 40; i++) {
                seen.add(new Key("user" + i)); // site of KeyWithoutEquals.seen
            }
        }
    }
}
