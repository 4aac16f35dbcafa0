package io.shadowheap.agent.jvm;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The JVM's counts of allocated bytes, which a runtime without {@code jdk.management} lacks. Any thread may call it. */
public final class Allocation {
    /** One for the JVM, since the transformer outlives a run. */
    public static final Allocation COUNTS = new Allocation();

    private final @Nullable Counters counters = HostJvm.HAS_JDK_MANAGEMENT ? new Counters() : null;
    private final AtomicLong borrowedBytes = new AtomicLong();

    /** Apart, so that its types are loaded only where they exist. */
    private static final class Counters {
        final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        final @Nullable Method total = findTotal();

        private static @Nullable Method findTotal() {
            try {
                return ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes");
            } catch (NoSuchMethodException absentBefore17u9) {
                return null;
            }
        }
    }

    private Allocation() {}

    /** Of all threads so far; negative if unknown. */
    public long totalBytes() {
        try {
            return counters == null || counters.total == null ? -1 : (Long) counters.total.invoke(counters.threads);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Negative if unknown, as on a virtual thread. */
    public long ofThisThread() {
        return counters == null ? -1 : counters.threads.getCurrentThreadAllocatedBytes();
    }

    long ofThread(long threadId) {
        return counters == null ? -1 : counters.threads.getThreadAllocatedBytes(threadId);
    }

    /** Books what a thread of the application has allocated for the agent, since {@link #ofThisThread} gave a figure. */
    public void borrowedSince(long threadBytes) {
        if (threadBytes >= 0 && !AgentThread.isOurs(Thread.currentThread().getClass())) {
            borrowedBytes.addAndGet(ofThisThread() - threadBytes);
        }
    }

    public long borrowedBytes() {
        return borrowedBytes.get();
    }
}
