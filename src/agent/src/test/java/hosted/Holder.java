package hosted;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.LogManager;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.ObjectName;

/** Holds known numbers of objects, in each of the ways that a walk should see. */
public final class Holder {
    public static final int ITEMS = 30_000;

    public record Item(byte[] payload) {}

    public record InThreadLocal() {}

    public record InVariable() {}

    public record InSoftReference() {}

    public record InLambda() {}

    public record BesideMissingType() {}

    public record FinishedTask() implements Runnable {
        @Override
        public void run() {
            for (int i = 0; i < 1000; i++) {
                BALLAST.add(new byte[1]);
            }
            BALLAST.clear();
        }
    }

    public static final class Weak extends WeakReference<Object> {
        Weak(Object referent) {
            super(referent);
        }
    }

    public static final class OwnLogManager extends LogManager {}

    static final class Missing {}

    /** Loaded by a loader of its own, which cannot find {@link Missing}. */
    public static final class Plugin {
        static Missing absent;
        static final Object STATE = new BesideMissingType();
        final List<Object> made = new ArrayList<>();

        public Plugin() {
            for (int i = 0; i < 1000; i++) {
                made.add(new Plugin[1]);
            }
        }
    }

    private static final class PluginLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.endsWith("$Missing")) {
                throw new ClassNotFoundException(name);
            }
            if (!name.endsWith("$Plugin")) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = Holder.class.getResourceAsStream("Holder$Plugin.class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private static final Map<Integer, Item> BY_ID = new HashMap<>();
    private static final ThreadLocal<Object> PER_THREAD = new ThreadLocal<>();
    private static final SoftReference<Object> SOFT = new SoftReference<>(new InSoftReference());
    private static final List<Weak> WEAK = new ArrayList<>();
    private static final List<Object> BALLAST = new ArrayList<>();
    private static final ExecutorService POOL = Executors.newFixedThreadPool(1);
    private static Runnable listener;
    private static Object plugin;
    private static WeakReference<ClassLoader> pluginLoader;
    private static String secret;

    private Holder() {}

    public static void main(String[] args) throws Exception {
        List<Object> local = new ArrayList<>(List.of(new InVariable()));
        for (int id = 0; id < ITEMS; id++) {
            BY_ID.put(id, new Item(new byte[id % 64]));
            if (id < 300) {
                WEAK.add(new Weak(BY_ID.get(id)));
            }
        }
        PER_THREAD.set(new InThreadLocal());
        var captured = new InLambda();
        listener = captured::toString;
        secret = System.getenv("SECRET") + System.getProperty("secret");
        Commands.obey(Holder::answer);
        local.clear();
    }

    private static Object answer(String command) throws Exception {
        switch (command) {
            case "drop a third" -> BY_ID.keySet().removeIf(id -> id % 3 == 0);
            case "collect" -> System.gc();
            case "interrupt the agent" ->
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().contains("shadowheap"))
                        .forEach(Thread::interrupt);
            case "run a task" -> POOL.execute(new FinishedTask());
            case "load plugin" -> {
                var loader = new PluginLoader();
                pluginLoader = new WeakReference<>(loader);
                plugin = loader.loadClass("hosted.Holder$Plugin")
                        .getConstructor()
                        .newInstance();
            }
            case "drop plugin" -> plugin = null;
            case "is plugin unloaded" -> {
                System.gc();
                return pluginLoader.refersTo(null);
            }
            case "fill heap" -> {
                Runtime runtime = Runtime.getRuntime();
                do {
                    for (int i = 0; i < 50; i++) {
                        BALLAST.add(new byte[20_000]);
                    }
                    System.gc();
                } while (runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() * 0.92);
            }
            case "empty heap" -> {
                BALLAST.clear();
                System.gc();
            }
            case "log manager" -> {
                System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
                return LogManager.getLogManager().getClass().getSimpleName();
            }
            case "threads" -> {
                return Thread.getAllStackTraces().keySet().stream()
                        .map(Thread::getName)
                        .toList();
            }
            case "native KiB" -> {
                Object summary = ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "vmNativeMemory",
                                new Object[] {new String[0]},
                                new String[] {String[].class.getName()});
                Matcher other = Pattern.compile("Other \\(reserved=(\\d+)KB").matcher(summary.toString());
                return other.find() ? other.group(1) : 0;
            }
            case "secret" -> {
                return secret;
            }
            default -> {}
        }
        return "done";
    }
}
