package io.shadowheap.agent.jvm;

import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;

/** A daemon thread that inherits nothing of the application's, and whose failure never reaches its handlers. */
public final class AgentThread extends Thread {
    /** Part of the name of each thread that works for the agent. */
    public static final String NAME = "shadowheap-agent";

    private static final ClassLoader LOADER = AgentThread.class.getClassLoader();

    public AgentThread(String job, Runnable work, Consumer<Throwable> onFailure) {
        // In the root group, since applications interrupt, count and wait for the threads of their own.
        super(rootGroup(), work, NAME + "-" + job, 0, false);
        setDaemon(true);
        setContextClassLoader(LOADER);
        setUncaughtExceptionHandler((thread, failure) -> onFailure.accept(failure));
    }

    /** Whether the class belongs to the agent or one of its libraries. */
    public static boolean isOurs(Class<?> type) {
        return type.getClassLoader() == LOADER || type == LOADER.getClass();
    }

    public static ThreadGroup rootGroup() {
        ThreadGroup group = currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** The platform threads that are alive. */
    public static Thread[] all() {
        ThreadGroup root = rootGroup();
        Thread[] threads = new Thread[root.activeCount() * 2 + 16];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }

    public static void await(Thread thread, Duration atMost) {
        try {
            thread.join(Math.max(1, atMost.toMillis()));
        } catch (InterruptedException e) {
            currentThread().interrupt();
        }
    }

    /** Writes one line to standard error. */
    public static void say(String message) {
        System.err.println("shadowheap: " + message.replaceAll("\\s*\\R\\s*", " "));
    }

    /** The failure with its innermost cause. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; depth < 16 && root.getCause() != null; depth++) {
            root = root.getCause();
        }
        return root == failure ? failure.toString() : failure + ": " + root;
    }
}
