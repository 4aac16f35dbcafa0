package io.shadowheap.formats;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;

/** The program whose dumps, recordings and logs the tests read. It takes a command on each line of its input. */
public final class Subject {
    public static final String DONE = "done";
    public static final String THREAD_NAME = "wörker-→";
    public static final String SECRET = "hunter2-do-not-store";

    private static final Map<String, Entity> CACHE = new HashMap<>();
    private static final List<Object> KEPT = new ArrayList<>();
    private static final SplittableRandom RANDOM = new SplittableRandom(1);

    private Subject() {}

    public record Entity(long id, String name, Tag[] tags) {}

    public record Tag(int value) {}

    public record OnStack(int value) {}

    public record OnVirtualStack(int value) {}

    static class Empty {}

    static class WithHole {
        long wide;
    }

    static class HoleFiller extends WithHole {
        byte narrow;
        short middling;
    }

    static class Mixed extends HoleFiller {
        Object reference;
        boolean flag;
        double real;
        char letter;
    }

    static class Worker extends Thread {
        int jobs;
    }

    static class SpecialWorker extends Worker {
        long done;
        Object job;
    }

    static class Loader extends ClassLoader {
        int loaded;
    }

    static class Pool extends ForkJoinPool {
        int tasks;
    }

    static class Handle extends WeakReference<Object> {
        int key;

        Handle(Object referent) {
            super(referent);
        }
    }

    enum Colour {
        RED,
        GREEN
    }

    public static void main(String[] args) throws Exception {
        var commands = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = commands.readLine()) != null; ) {
            String[] words = line.split(" ");
            switch (words[0]) {
                case "fill" -> fill(Integer.parseInt(words[1]));
                case "oddities" -> oddities();
                case "drop" -> CACHE.values().removeIf(entity -> entity.id % 4 == 0);
                case "churn" -> churn();
                case "exhaust" -> exhaust();
                default -> throw new IllegalArgumentException(line);
            }
            System.out.println(DONE);
        }
    }

    private static void fill(int entities) {
        for (int i = 0; i < entities; i++) {
            var tags = new Tag[1 + RANDOM.nextInt(4)];
            for (int t = 0; t < tags.length; t++) {
                tags[t] = new Tag(t);
            }
            CACHE.put(Long.toHexString(RANDOM.nextLong()), new Entity(CACHE.size(), SECRET.substring(i % 2), tags));
        }
    }

    private static void oddities() throws Exception {
        for (int i = 0; i < 10; i++) {
            long captured = i;
            Runnable lambda = () -> System.out.println(captured);
            KEPT.addAll(List.of(
                    new Empty(), new WithHole(), new HoleFiller(), new Mixed(), new Worker(), new SpecialWorker()));
            KEPT.addAll(List.of(new Loader(), new Pool(), new Handle(KEPT), new SoftReference<>(new Empty()), lambda));
            KEPT.addAll(List.of(new Empty[i], new Mixed[i][1], new long[i], new char[i], Colour.values()));
        }
        KEPT.add(new Tag[700_000]);

        var thread = new Thread(() -> hold(new OnStack(1)), THREAD_NAME);
        thread.setDaemon(true);
        thread.start();
        List<Thread> holders = new ArrayList<>(List.of(thread));
        for (int i = 0; i < 100 && Runtime.version().feature() >= 21; i++) {
            Runnable holder = () -> hold(new OnVirtualStack(1));
            holders.add((Thread)
                    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, holder));
        }
        while (holders.stream().anyMatch(holder -> holder.getState() != Thread.State.WAITING)) {
            Thread.yield();
        }
    }

    private static void hold(Object held) {
        while (held.hashCode() != 0) {
            LockSupport.park();
        }
    }

    private static void churn() {
        var recent = new Object[20_000];
        for (int i = 0; i < 500_000; i++) {
            recent[RANDOM.nextInt(recent.length)] = new byte[RANDOM.nextInt(1000)];
            if (i == 400_000) {
                System.gc();
            }
        }
    }

    private static void exhaust() {
        try {
            KEPT.add(new long[1 << 28]);
        } catch (OutOfMemoryError expected) {
            // The JVM has written its dump by now.
        }
    }
}
