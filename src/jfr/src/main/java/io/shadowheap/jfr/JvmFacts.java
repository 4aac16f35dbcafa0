package io.shadowheap.jfr;

import io.shadowheap.events.JvmDescribed;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JVM's description, gathered piece by piece from wherever a file happens to tell it. */
public final class JvmFacts {
    private static final Pattern VERSION = Pattern.compile("(?:1\\.)?(\\d{1,3})(?!\\d)[\\w.+-]*");

    private @Nullable String version;
    private @Nullable Integer feature;
    private @Nullable String collector;
    private @Nullable Long maxHeapBytes;
    private @Nullable Long regionBytes;
    private @Nullable Double pauseGoalMillis;
    private @Nullable Integer maxTenuringThreshold;
    private @Nullable Integer survivorRatio;
    private List<String> flags = List.of();
    private JvmDescribed told = JvmDescribed.UNKNOWN;

    /** @param text starts with a version, such as {@code 17.0.15+6} or {@code 1.8.0_402} */
    public void version(String text) {
        Matcher matcher = VERSION.matcher(text);
        if (matcher.lookingAt()) {
            version = matcher.group();
            feature = Integer.valueOf(matcher.group(1));
        }
    }

    /** @param text any of the JVM's names for its collector, or for one of its generations' */
    public void collector(String text) {
        for (String known : List.of("G1", "Parallel", "Serial", "Shenandoah")) {
            if (text.startsWith(known)) {
                collector = known;
            }
        }
        if (text.startsWith("Z") || text.startsWith("The Z ")) {
            collector = "ZGC";
        }
    }

    public @Nullable String collector() {
        return collector;
    }

    public void arguments(List<String> jvmArguments) {
        flags = MemoryFlags.among(jvmArguments);
    }

    /** Notes the value of a {@code -XX} flag, if it is one that the description has. */
    public void flag(String name, long value) {
        switch (name) {
            case "MaxHeapSize" -> maxHeapBytes = value > 0 ? value : null;
            case "G1HeapRegionSize" -> regionBytes = Long.bitCount(value) == 1 ? value : null;
            // Collectors without a goal have the largest unsigned number here.
            case "MaxGCPauseMillis" -> pauseGoalMillis = value > 0 && value < Integer.MAX_VALUE ? (double) value : null;
            case "MaxTenuringThreshold" -> maxTenuringThreshold = (int) value;
            case "SurvivorRatio" -> survivorRatio = (int) value;
            default -> {}
        }
    }

    /** The description, or null if it is the same as at the last call. */
    public @Nullable JvmDescribed takeChange() {
        var now = new JvmDescribed(
                version,
                feature,
                collector,
                maxHeapBytes,
                regionBytes,
                pauseGoalMillis,
                maxTenuringThreshold,
                survivorRatio,
                flags);
        if (now.equals(told)) {
            return null;
        }
        told = now;
        return now;
    }
}
