package io.shadowheap.cli.programs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Programs that leak. */
public final class Leaks {
    private Leaks() {}

    record Visit(int id, byte[] state) {}

    public static final class StaticMap extends Program {
        static final Map<Integer, Visit> BY_ID = new HashMap<>();

        @Override
        void tick(int tick) {
            for (int id = 20 * tick; id < 20 * tick + 20; id++) {
                BY_ID.put(id, new Visit(id, new byte[500])); // site of StaticMap.BY_ID
            }
        }
    }

    static final class Bus {
        final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    }

    static final class Window {
        final int[] pixels;

        Window(Bus bus, int[] pixels) {
            this.pixels = pixels;
            bus.listeners.add(this::repaint); // site of Bus.listeners
        }

        void repaint() {
            pixels[0]++;
        }
    }

    public static final class Listeners extends Program {
        static final Bus BUS = new Bus();

        @Override
        void tick(int tick) {
            for (int i = 0; i < 4; i++) {
                new Window(BUS, new int[1000]).repaint();
            }
        }
    }

    public static final class ThreadLocalInPool extends Program {
        static final ThreadLocal<List<Visit>> TRAIL = ThreadLocal.withInitial(ArrayList::new);
        final ExecutorService pool = Executors.newFixedThreadPool(4);

        @Override
        void tick(int tick) {
            for (int i = 0; i < 12; i++) {
                pool.execute(() -> {
                    TRAIL.get().add(new Visit(tick, new byte[800])); // site of ThreadLocalInPool.TRAIL
                });
            }
        }
    }

    public static final class SlowBesideCache extends Program {
        static final Map<Integer, Visit> CACHE = new HashMap<>();
        static final List<Visit> AUDIT = new ArrayList<>();

        SlowBesideCache() {
            for (int id = 0; id < 40_000; id++) {
                CACHE.put(id, new Visit(id, new byte[2000]));
            }
        }

        @Override
        void tick(int tick) {
            CACHE.put(tick % 40_000, new Visit(tick, new byte[2000]));
            for (int i = 0; i < 4; i++) {
                AUDIT.add(new Visit(tick, new byte[100])); // site of SlowBesideCache.AUDIT
            }
        }
    }

    public static final class TwoAtOnce extends Program {
        static final Map<String, Visit> FAST = new HashMap<>();
        final List<long[]> slow = new ArrayList<>();

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                FAST.put(tick + "/" + i, new Visit(tick, new byte[1500])); // site of TwoAtOnce.FAST
                slow.add(new long[40]); // site of TwoAtOnce.slow
            }
        }
    }

    public static final class OwnLinkedList extends Program {
        static Edit history;

        record Edit(Edit previous, char[] text) {}

        @Override
        void tick(int tick) {
            for (int i = 0; i < 20; i++) {
                history = new Edit(history, new char[200]); // site of OwnLinkedList.history
            }
        }
    }
}
