package io.shadowheap.agent.hooks;

import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.Allocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which classes get hooks, and puts them in and takes them out of those that are loaded. */
final class HookTransformer implements ClassFileTransformer {
    /** Of {@code java.lang}, only plain data. The rest runs threads, loads classes, or is what a sample itself uses. */
    private static final String[] LANG_HOOKED = {
        "java/lang/String",
        "java/lang/AbstractStringBuilder",
        "java/lang/Integer",
        "java/lang/Long",
        "java/lang/Double",
        "java/lang/Float",
        "java/lang/Short",
        "java/lang/ThreadLocal"
    };

    private static final String[] JDK_HOOKED = {
        "java/util/",
        "java/io/",
        "java/nio/",
        "java/math/",
        "java/net/",
        "java/time/",
        "java/text/",
        "java/sql/",
        "java/awt/",
        "javax/",
        "sun/nio/",
        "sun/net/",
        "sun/security/ssl/",
        "jdk/internal/net/",
        "com/sun/org/"
    };

    /** These schedule threads, virtual ones too, or make only garbage. */
    private static final String[] JDK_UNHOOKED = {
        "java/util/concurrent/ForkJoin",
        "java/util/concurrent/locks/",
        "java/util/stream/",
        "java/util/function/",
        "java/util/Spliterator",
        "java/util/Optional"
    };

    private static final int BATCH = 200;

    private final Instrumentation instrumentation;
    private final ClassLoader ours = HookTransformer.class.getClassLoader();
    private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

    private HookTransformer(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    static HookTransformer install(Instrumentation instrumentation) {
        var transformer = new HookTransformer(instrumentation);
        // Loads all that a transformation needs: a class that it needed while transforming it would be circular.
        try (InputStream in = Object.class.getResourceAsStream("/java/util/ArrayList.class")) {
            transformer.transform(null, null, "java/util/ArrayList", null, null, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        instrumentation.addTransformer(transformer, true);
        transformer.retransformIdleClasses();
        return transformer;
    }

    void remove() {
        instrumentation.removeTransformer(this);
        retransformIdleClasses();
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        try {
            if (name == null || !isHooked(loader, name)) {
                return null;
            }
            long startBytes = Allocation.COUNTS.ofThisThread();
            byte[] woven = HookWeaver.weave(bytes, isJdk(loader));
            Allocation.COUNTS.borrowedSince(startBytes);
            return woven;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError unreadable) {
            // A class file that is too new for ASM, or no valid one, is the JVM's to judge.
            return null;
        }
    }

    private boolean isHooked(@Nullable ClassLoader loader, String name) {
        if (isJdk(loader)) {
            return startsWithAny(name, LANG_HOOKED)
                    || (startsWithAny(name, JDK_HOOKED) && !startsWithAny(name, JDK_UNHOOKED));
        }
        return loader != ours && !name.startsWith("io/shadowheap/agent/boot/") && !name.startsWith("jdk/internal/");
    }

    private boolean isJdk(@Nullable ClassLoader loader) {
        return loader == null || loader == platform;
    }

    /**
     * Leaves out each class that has a method on some thread's stack. The JIT never compiles the old version of a
     * method, so a loop that was running in one would stay in the interpreter.
     */
    private void retransformIdleClasses() {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(type)
                    && !type.isInterface()
                    && isHooked(type.getClassLoader(), type.getName().replace('.', '/'))) {
                classes.add(type);
            }
        }
        for (int from = 0; from < classes.size(); from += BATCH) {
            Set<String> running = runningClasses();
            List<Class<?>> batch = new ArrayList<>(classes.subList(from, Math.min(from + BATCH, classes.size())));
            batch.removeIf(type -> running.contains(type.getName()));
            retransform(batch);
        }
    }

    /** One class that cannot be linked fails its whole batch, so the halves are tried apart. */
    private void retransform(List<Class<?>> classes) {
        try {
            if (!classes.isEmpty()) {
                instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
            }
        } catch (UnmodifiableClassException | UnsupportedOperationException | LinkageError | InternalError e) {
            if (classes.size() > 1) {
                retransform(classes.subList(0, classes.size() / 2));
                retransform(classes.subList(classes.size() / 2, classes.size()));
            }
        }
    }

    private static Set<String> runningClasses() {
        Set<String> names = new HashSet<>();
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            if (thread != Thread.currentThread() && !AgentThread.isOurs(thread.getClass())) {
                for (StackTraceElement frame : stack) {
                    names.add(frame.getClassName());
                }
            }
        });
        return names;
    }

    private static boolean startsWithAny(String name, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
