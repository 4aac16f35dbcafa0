package io.shadowheap.bench;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Seeded live heaps of five shapes, in a real JVM. As a program: {@code SHAPE OBJECTS MARKINGS DUMP_FILE}. */
public final class Heaps {
    public static final List<String> SHAPES = List.of("cache", "tree", "list", "arrays", "random");

    private static final int SEED = 42;
    private static final int HUGE_ARRAYS = 4;

    /** The only root of the graph. */
    private static volatile @Nullable Object root;

    private Heaps() {}

    record Entity(long id, String name, List<Tag> tags) {}

    record Tag(int value) {}

    record TreeNode(@Nullable TreeNode left, @Nullable TreeNode right, int value) {}

    record ListNode(@Nullable ListNode next, long value) {}

    static final class GraphNode {
        @Nullable
        GraphNode a, b, c, d;
    }

    /**
     * Builds a heap in a new JVM, has G1 mark it so many times on two threads, and dumps it.
     *
     * @return that JVM's log of its markings
     */
    public static String markAndDump(Workbench bench, String shape, int millions, int markings, Path dump)
            throws IOException, InterruptedException {
        String heap = Math.max(3000, 60 * millions) + "m";
        List<String> flags = List.of(
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:+UseG1GC",
                "-XX:+ExplicitGCInvokesConcurrent",
                "-XX:ParallelGCThreads=2",
                "-XX:ConcGCThreads=2",
                "-Duser.language=en",
                "-Xlog:gc+marking");
        return bench.java(flags, Heaps.class, shape, millions * 1_000_000, markings, dump);
    }

    public static void main(String[] args) throws IOException, JMException {
        root = build(args[0], Integer.parseInt(args[1]));
        // The histogram forces a full collection, which leaves every object old. G1 does not trace young ones.
        ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        for (int i = Integer.parseInt(args[2]); i > 0; i--) {
            System.gc(); // Returns when the concurrent cycle has finished.
        }
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[3], false);
        Reference.reachabilityFence(root);
    }

    public static @Nullable Object build(String shape, int objects) {
        var random = new SplittableRandom(SEED);
        return switch (shape) {
            case "cache" -> cache(objects, random);
            case "tree" -> tree(objects, random);
            case "list" -> list(objects, random);
            case "random" -> randomGraph(objects, random);
            case "arrays" -> arrays(objects, random);
            default -> throw new IllegalArgumentException("the shapes are " + SHAPES + ", not " + shape);
        };
    }

    /** Ten objects an entry on average: node, 2 strings, 2 byte[], entity, list, array, 1-3 tags. */
    private static Map<String, Entity> cache(int objects, SplittableRandom random) {
        Map<String, Entity> cache = new HashMap<>();
        for (int id = 0; id < objects / 10; id++) {
            int tagCount = 1 + random.nextInt(3);
            List<Tag> tags = new ArrayList<>(tagCount);
            for (int i = 0; i < tagCount; i++) {
                tags.add(new Tag(random.nextInt()));
            }
            String key = "key-" + Long.toHexString(random.nextLong());
            cache.put(key, new Entity(id, "entity-" + id, tags));
        }
        return cache;
    }

    /** A balanced binary tree. */
    private static @Nullable TreeNode tree(int nodes, SplittableRandom random) {
        if (nodes == 0) {
            return null;
        }
        int leftNodes = nodes / 2;
        return new TreeNode(tree(leftNodes, random), tree(nodes - 1 - leftNodes, random), random.nextInt());
    }

    /** One chain: nothing to mark in parallel, and the deepest possible dominator tree. */
    private static @Nullable ListNode list(int nodes, SplittableRandom random) {
        ListNode head = null;
        for (int i = 0; i < nodes; i++) {
            head = new ListNode(head, random.nextLong());
        }
        return head;
    }

    /** Three random references a node, and a fourth on a random ring that keeps all reachable. */
    private static GraphNode randomGraph(int count, SplittableRandom random) {
        GraphNode[] nodes = new GraphNode[count];
        for (int i = 0; i < count; i++) { // inside-out Fisher-Yates shuffle
            int j = random.nextInt(i + 1);
            nodes[i] = nodes[j];
            nodes[j] = new GraphNode();
        }
        for (int i = 0; i < count; i++) {
            GraphNode node = nodes[i];
            node.a = nodes[(i + 1) % count];
            node.b = nodes[random.nextInt(count)];
            node.c = nodes[random.nextInt(count)];
            node.d = nodes[random.nextInt(count)];
        }
        return nodes[0];
    }

    /** A few humongous arrays of leaves: marking must split an array to share it among threads. */
    private static Object[][] arrays(int objects, SplittableRandom random) {
        Object[][] arrays = new Object[HUGE_ARRAYS][objects / HUGE_ARRAYS];
        for (Object[] array : arrays) {
            for (int i = 0; i < array.length; i++) {
                array[i] = new Tag(random.nextInt());
            }
        }
        return arrays;
    }
}
