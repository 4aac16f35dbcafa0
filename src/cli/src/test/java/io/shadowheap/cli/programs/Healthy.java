package io.shadowheap.cli.programs;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Programs whose heaps grow at times, and that do not leak. */
public final class Healthy {
    private Healthy() {}

    public static final class WarmingCache extends Program {
        static final Map<Integer, byte[]> RECENT = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, byte[]> eldest) {
                return size() > 10 * 3 * TICKS_PER_SECOND;
            }
        };

        @Override
        void tick(int tick) {
            for (int i = 0; i < 10; i++) {
                RECENT.put(10 * tick + i, new byte[2000]);
            }
        }
    }

    public static final class Batches extends Program {
        static final List<byte[]> PENDING = new ArrayList<>();

        @Override
        void tick(int tick) {
            if (tick % (3 * TICKS_PER_SECOND) == 0) {
                PENDING.clear();
            }
            for (int i = 0; i < 10; i++) {
                PENDING.add(new byte[2000]);
            }
        }
    }

    public static final class SoftCache extends Program {
        static final Map<Integer, SoftReference<byte[]>> IMAGES = new HashMap<>();

        @Override
        void tick(int tick) {
            IMAGES.values().removeIf(image -> image.refersTo(null));
            for (int i = 0; i < 5; i++) {
                IMAGES.put(5 * tick + i, new SoftReference<>(new byte[4000]));
            }
        }
    }
}
