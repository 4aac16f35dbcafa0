package io.shadowheap.engine.references;

import io.shadowheap.events.ClassDefined.Kind;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Builds the {@link ReferenceGraph} of real objects and collects twice, printing what is left each time. Finalizers resurrect
 * their objects, which are let go again before the second collection.
 */
@SuppressWarnings({"deprecation", "removal"})
public final class RealReferences {
    private static final ReferenceGraph GRAPH = new ReferenceGraph();
    private static final Map<Integer, Object> ROOTS = new HashMap<>();
    private static final Map<Integer, Object> RESURRECTED = new ConcurrentHashMap<>();
    private static Object[] all = new Object[ReferenceGraph.OBJECTS + 1];

    private RealReferences() {}

    static class Node {
        int id;
        final Object[] fields = new Object[2];
    }

    static final class Resurrecting extends Node {
        @Override
        protected void finalize() {
            RESURRECTED.put(id, this);
        }
    }

    public static void main(String[] args) throws Exception {
        build();
        for (int round = 0; round < 2; round++) {
            // Soft references age by a clock that only collections advance.
            Thread.sleep(5);
            collect();
            all = null;
            RESURRECTED.clear();
            collect();
            System.out.println("finalized " + new TreeSet<>(RESURRECTED.keySet()));
            System.out.print(describe());
        }
    }

    private static void build() {
        for (int id = 1; id < all.length; id += 2) {
            Node node = GRAPH.finalizable[id] ? new Resurrecting() : new Node();
            node.id = id;
            all[id] = node;
        }
        for (int id = 2; id < all.length; id += 2) {
            Object referent = all[GRAPH.slots[id][0]];
            all[id] = switch (GRAPH.kinds[id]) {
                case SOFT_REFERENCE -> new SoftReference<>(referent);
                case WEAK_REFERENCE -> new WeakReference<>(referent);
                default -> new PhantomReference<>(referent, new ReferenceQueue<>());
            };
        }
        for (int id = 1; id < all.length; id += 2) {
            ((Node) all[id]).fields[0] = all[GRAPH.slots[id][0]];
            ((Node) all[id]).fields[1] = all[GRAPH.slots[id][1]];
        }
        ReferenceGraph.ROOTS.forEach(id -> ROOTS.put(id, all[id]));
    }

    private static void collect() throws Exception {
        System.gc();
        Method handOver = Reference.class.getDeclaredMethod("waitForReferenceProcessing");
        handOver.setAccessible(true);
        while ((Boolean) handOver.invoke(null)) {
            Thread.onSpinWait();
        }
        System.runFinalization();
        Thread finalizer = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("Finalizer"))
                .findFirst()
                .orElseThrow();
        while (finalizer.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
    }

    private static String describe() {
        var met = new HashMap<>(ROOTS);
        met.putAll(RESURRECTED);
        List<Integer> from = new ArrayList<>(met.keySet());
        return GRAPH.describe(from, id -> {
            int[] slots = GRAPH.slots[id];
            if (met.get(id) instanceof Node node) {
                met.put(slots[0], node.fields[0]);
                met.put(slots[1], node.fields[1]);
                return slots;
            }
            Reference<?> reference = (Reference<?>) met.get(id);
            if (reference.refersTo(null)) {
                return new int[1];
            }
            if (GRAPH.kinds[id] != Kind.PHANTOM_REFERENCE) {
                met.put(slots[0], reference.get());
            }
            return slots;
        });
    }
}
