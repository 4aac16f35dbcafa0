package io.shadowheap.agent.jvm;

import io.shadowheap.events.Heartbeat;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.misc.VM;
import jdk.internal.platform.Container;
import jdk.internal.platform.Metrics;
import org.jspecify.annotations.Nullable;

/** Reads the process's memory, inside the heap and out. */
public final class Vitals {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Pattern RESIDENT_KIB = Pattern.compile("(?s)RssAnon:\\s*(\\d+).*?RssShmem:\\s*(\\d+)");

    /** Set up on first use, which is on the agent's thread rather than ahead of the application's start. */
    private static final class Sources {
        static final @Nullable Metrics CONTAINER = Container.metrics();
        static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
        static final @Nullable MemoryPoolMXBean METASPACE = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .findAny()
                .orElse(null);
        static final BufferPoolMXBean DIRECT = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .findAny()
                .orElseThrow();
    }

    public Heartbeat heartbeat(long agentBytes) {
        Metrics container = Sources.CONTAINER;
        Long limitBytes = containerLimitBytes();
        MemoryUsage metaspace = Sources.METASPACE == null ? null : Sources.METASPACE.getUsage();
        return new Heartbeat(
                HostJvm.usedBytes(),
                Runtime.getRuntime().totalMemory(),
                known(Allocation.COUNTS.totalBytes()),
                residentBytes(),
                container == null || limitBytes == null ? null : known(container.getMemoryUsage()),
                limitBytes,
                metaspace == null ? null : metaspace.getUsed(),
                metaspace == null ? null : known(metaspace.getMax()),
                Sources.DIRECT.getMemoryUsed(),
                VM.maxDirectMemory(),
                Sources.THREADS.getThreadCount(),
                agentBytes,
                sumOverOurThreads(Allocation.COUNTS::ofThread) + Allocation.COUNTS.borrowedBytes());
    }

    public @Nullable Long containerLimitBytes() {
        return Sources.CONTAINER == null ? null : known(Sources.CONTAINER.getMemoryLimit());
    }

    /** An estimate of what the process takes beside its heap and the agent's tables. */
    public long outsideHeapBytes(long agentBytes) {
        Long resident = residentBytes();
        long declared =
                ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getCommitted()
                        + Sources.DIRECT.getMemoryUsed();
        // Committed heap that was never touched is not resident, and hides as much of the rest.
        return resident == null
                ? declared
                : Math.max(declared, resident - Runtime.getRuntime().totalMemory() - agentBytes);
    }

    /** The CPU time of all of the agent's threads that are alive. */
    public long agentCpuNanos() {
        return sumOverOurThreads(Sources.THREADS::getThreadCpuTime);
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19
    private static long sumOverOurThreads(LongUnaryOperator figureById) {
        long sum = 0;
        for (Thread thread : AgentThread.all()) {
            if (AgentThread.isOurs(thread.getClass())) {
                sum += Math.max(0, figureById.applyAsLong(thread.getId()));
            }
        }
        return sum;
    }

    public long ownCpuNanos() {
        return Sources.THREADS.getCurrentThreadCpuTime();
    }

    /** Without mapped files, which give way. ZGC's heap is shared memory, which some of its versions map three times. */
    private static @Nullable Long residentBytes() {
        try {
            Matcher kib = RESIDENT_KIB.matcher(Files.readString(STATUS, StandardCharsets.ISO_8859_1));
            if (!kib.find()) {
                return null;
            }
            long sharedBytes = Math.min(
                    Long.parseLong(kib.group(2)) << 10, Runtime.getRuntime().totalMemory());
            return (Long.parseLong(kib.group(1)) << 10) + sharedBytes;
        } catch (IOException notLinux) {
            return null;
        }
    }

    private static @Nullable Long known(long bytes) {
        return bytes < 0 ? null : bytes;
    }
}
