package hosted;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** Repeats one calculation that allocates in every way that the agent hooks, and fails if two results differ. */
public final class Calculator {
    sealed interface Term permits Leaf, Sum {}

    public record Leaf(int value) implements Term {}

    record Sum(Term left, Term right) implements Term {}

    static final class Copyable implements Cloneable {
        final int[][] grid = new int[3][4];

        @Override
        public Copyable clone() throws CloneNotSupportedException {
            return (Copyable) super.clone();
        }
    }

    private static final Map<Integer, Term> KEPT = new ConcurrentHashMap<>();

    private Calculator() {}

    public static void main(String[] args) throws Exception {
        ExecutorService threads = Runtime.version().feature() >= 21
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newFixedThreadPool(3);
        long first = round(threads);
        Commands.obey(command -> {
            for (int i = 0; i < 5; i++) {
                if (round(threads) != first) {
                    throw new AssertionError("results differ");
                }
            }
            System.gc();
            return command.equals("libraries") ? libraries() : first;
        });
        threads.shutdown();
    }

    private static long round(ExecutorService threads) throws Exception {
        List<Callable<Long>> tasks = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            int seed = i;
            tasks.add(() -> task(seed));
        }
        long result = overflow(0) > 0 ? 1 : 0;
        for (Future<Long> part : threads.invokeAll(tasks)) {
            result = result * 31 + part.get();
        }
        return result;
    }

    private static long task(int seed) throws Exception {
        Term tree = tree(9, seed);
        KEPT.put(seed, tree);
        var soft = new SoftReference<>(tree);
        Thread.yield();
        Map<String, List<Integer>> groups = new TreeMap<>();
        for (int i = 0; i < 500; i++) {
            groups.computeIfAbsent("é€" + i * seed % 37, key -> new ArrayList<>())
                    .add(i * 1000);
        }
        Object[] copy = Arrays.copyOf(groups.keySet().toArray(), 40).clone();
        long result = value(soft.get()) + groups.hashCode() + Arrays.hashCode(copy);
        synchronized (copy) {
            result += new Copyable().clone().grid.length + Array.getLength(Array.newInstance(Leaf.class, seed));
        }
        result += BigInteger.valueOf(seed + 2L).pow(300).hashCode();
        result += groups.keySet().stream().collect(Collectors.joining()).length();
        for (String odd : List.of("Ancient", "Huge", "Juggler")) {
            var generated = (Callable<?>)
                    Class.forName("hosted." + odd).getConstructor().newInstance();
            result = result * 31 + generated.call().hashCode();
        }
        return result;
    }

    /** Allocates up to the very end of the stack. */
    private static int overflow(int depth) {
        try {
            return new Leaf(overflow(depth + 1)).value() + new int[depth % 50].length;
        } catch (StackOverflowError e) {
            return 1;
        }
    }

    private static Term tree(int depth, int seed) {
        return depth == 0
                ? new Leaf(seed)
                : new Sum(tree(depth - 1, seed * 3), seed % 2 == 0 ? new Leaf(depth) : tree(depth - 1, seed + 2));
    }

    private static long value(Term term) {
        return term instanceof Sum sum ? value(sum.left()) * 7 + value(sum.right()) : ((Leaf) term).value();
    }

    private static String libraries() {
        try {
            Object kafka = Class.forName("org.apache.kafka.common.utils.AppInfoParser")
                    .getMethod("getVersion")
                    .invoke(null);
            return kafka + " "
                    + Class.forName("org.objectweb.asm.Opcodes").getPackage().getImplementationVersion();
        } catch (ReflectiveOperationException e) {
            return "none";
        }
    }
}
