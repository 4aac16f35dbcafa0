package io.shadowheap.agent.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.jfr.JvmFacts;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host's settings and its collector's counters. Any thread may call it. */
public final class HostJvm {
    static final boolean HAS_JDK_MANAGEMENT =
            ModuleLayer.boot().findModule("jdk.management").isPresent();

    private static final Pattern JAR = Pattern.compile("([^/\\\\]+)\\.[jw]ar(?: |$)");

    /** The collectors that clear weak references: not the pauses within a cycle, nor ZGC's minor cycles. */
    private final GarbageCollectorMXBean[] collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(bean -> List.of("Pauses", "Concurrent", "Minor").stream().noneMatch(bean.getName()::contains))
            .toArray(GarbageCollectorMXBean[]::new);

    private final List<MemoryPoolMXBean> edens = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().contains("Eden"))
            .toList();

    private final JvmDescribed description = describe(collectors);

    public JvmDescribed description() {
        return description;
    }

    /** Whether objects move while the application runs, rather than in pauses. */
    public boolean movesConcurrently() {
        return edens.isEmpty();
    }

    /** How many collections have ended. */
    public long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    /** Whether {@link #collections} counts this one. */
    public boolean isCounted(JvmCollection collection) {
        return movesConcurrently()
                ? !collection.name().contains("Minor")
                : collection.kind() != JvmCollection.Kind.CONCURRENT;
    }

    public List<GarbageCollectorMXBean> collectors() {
        return List.of(collectors);
    }

    /** Zero under a collector that has no eden. */
    public long edenBytes() {
        return edens.isEmpty() ? 0 : edens.get(0).getUsage().getUsed();
    }

    public static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** The main class or jar, and never an argument. */
    public static String applicationName() {
        String command = System.getProperty("sun.java.command", "");
        String classPath = System.getProperty("java.class.path", "");
        Matcher jar = JAR.matcher(classPath);
        if (!classPath.isEmpty() && command.startsWith(classPath) && jar.find()) {
            return jar.group(1);
        }
        String main = command.split(" ", 2)[0];
        return main.isEmpty() ? "java" : main.substring(main.lastIndexOf('.') + 1);
    }

    /** The value of a numeric {@code -XX} flag, if the runtime can tell. */
    public static OptionalLong flag(String name) {
        if (!HAS_JDK_MANAGEMENT) {
            return OptionalLong.empty();
        }
        try {
            var diagnostics = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return OptionalLong.of(
                    Long.parseUnsignedLong(diagnostics.getVMOption(name).getValue()));
        } catch (IllegalArgumentException absent) {
            return OptionalLong.empty();
        }
    }

    private static JvmDescribed describe(GarbageCollectorMXBean[] collectors) {
        var facts = new JvmFacts();
        facts.version(Runtime.version().toString());
        for (GarbageCollectorMXBean collector : collectors) {
            String name = collector.getName();
            facts.collector(name.startsWith("PS ") ? "Parallel" : name.equals("Copy") ? "Serial" : name);
        }
        facts.arguments(ManagementFactory.getRuntimeMXBean().getInputArguments());
        facts.flag("MaxHeapSize", Runtime.getRuntime().maxMemory());
        for (String name : List.of(
                "MaxHeapSize", "G1HeapRegionSize", "MaxGCPauseMillis", "MaxTenuringThreshold", "SurvivorRatio")) {
            flag(name).ifPresent(value -> facts.flag(name, value));
        }
        return Objects.requireNonNull(facts.takeChange());
    }
}
