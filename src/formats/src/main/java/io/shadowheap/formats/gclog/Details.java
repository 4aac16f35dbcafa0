package io.shadowheap.formats.gclog;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmCollection.References;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a detailed log says about one collection beside its times: generations, ages and references. */
final class Details {
    private static final String SIZE = "(\\d{1,12}K)";
    private static final String CHANGE = SIZE + "(?:\\(\\d+K\\))?->" + SIZE + "\\(\\d+K\\)";
    private static final Pattern REGIONS = Pattern.compile("\\w+ regions: (\\d{1,9})->(\\d{1,9})");
    private static final Pattern YOUNG_SPACES = Pattern.compile(" Eden: " + CHANGE + " From: " + CHANGE);
    private static final Pattern OLD_SPACE = Pattern.compile("\\w+: " + CHANGE);
    private static final Pattern AGE = Pattern.compile("- age +(\\d{1,2}): +(\\d{1,15}) bytes");
    private static final Pattern THRESHOLD =
            Pattern.compile("new threshold (\\d{1,2}) \\(max(?: threshold)? (\\d{1,2})\\)");
    // JDK 17 puts the count on a line of its own, JDK 25 does not, and ZGC has had two forms.
    private static final Pattern REFERENCES =
            Pattern.compile("(?:(Soft|Weak|Final|Phantom)(?:Reference:?| References:|:))? *"
                    + "(?:Discovered: (\\d{1,15})|\\d+ (?:encountered,)? *(\\d{1,15})|$)");
    private static final int EDEN = 0;
    private static final int SURVIVOR = 1;
    private static final int OLD = 2;
    private static final int HUMONGOUS = 3;

    // By the constants above; in regions under G1, and in bytes otherwise.
    private final long[] before = {-1, -1, -1, -1};
    private final long[] after = {-1, -1, -1, -1};
    private boolean inRegions;
    private final List<Long> bytesByAge = new ArrayList<>();
    private final Map<ClassDefined.Kind, Long> referenceCounts = new EnumMap<>(ClassDefined.Kind.class);
    private ClassDefined.@Nullable Kind referenceKind;
    private @Nullable Integer threshold;
    private @Nullable Integer maxThreshold;

    /** Takes in a message if it is one of the details. */
    void read(String message) {
        int wordEnd = 0;
        while (wordEnd < message.length() && message.charAt(wordEnd) != ' ' && message.charAt(wordEnd) != ':') {
            wordEnd++;
        }
        switch (message.substring(0, wordEnd)) {
            case "Eden" -> regions(EDEN, message);
            case "Survivor" -> regions(SURVIVOR, message);
            case "Old", "Archive" -> regions(OLD, message);
            case "Humongous" -> regions(HUMONGOUS, message);
            case "DefNew", "PSYoungGen" -> youngSpaces(message);
            case "Tenured", "ParOldGen", "PSOldGen" -> oldSpace(message);
            case "Desired" -> threshold(message);
            case "Age" -> age(1, 0);
            case "-" -> age(message);
            case "Soft",
                    "Weak",
                    "Final",
                    "Phantom",
                    "SoftReference",
                    "WeakReference",
                    "FinalReference",
                    "PhantomReference",
                    "Discovered" -> references(message);
            default -> {}
        }
    }

    private void regions(int space, String message) {
        Matcher counts = REGIONS.matcher(message);
        if (counts.lookingAt()) {
            inRegions = true;
            before[space] = Math.max(0, before[space]) + Long.parseLong(counts.group(1));
            after[space] = Math.max(0, after[space]) + Long.parseLong(counts.group(2));
        }
    }

    private void youngSpaces(String message) {
        Matcher sizes = YOUNG_SPACES.matcher(message);
        if (sizes.find()) {
            space(EDEN, sizes, 1);
            space(SURVIVOR, sizes, 3);
        }
    }

    private void oldSpace(String message) {
        Matcher sizes = OLD_SPACE.matcher(message);
        if (sizes.lookingAt()) {
            space(OLD, sizes, 1);
        }
    }

    private void space(int space, Matcher sizes, int group) {
        before[space] = Numbers.bytes(sizes.group(group));
        after[space] = Numbers.bytes(sizes.group(group + 1));
    }

    private void threshold(String message) {
        Matcher ages = THRESHOLD.matcher(message);
        if (ages.find()) {
            threshold = Integer.valueOf(ages.group(1));
            maxThreshold = Integer.valueOf(ages.group(2));
        }
    }

    private void age(String message) {
        Matcher row = AGE.matcher(message);
        if (row.lookingAt()) {
            age(Integer.parseInt(row.group(1)), Long.parseLong(row.group(2)));
        }
    }

    private void age(int age, long bytes) {
        while (bytesByAge.size() < age) {
            bytesByAge.add(0L);
        }
        if (age > 0 && bytes > 0) {
            bytesByAge.set(age - 1, bytes);
        }
    }

    private void references(String message) {
        Matcher parts = REFERENCES.matcher(message);
        if (!parts.lookingAt()) {
            return;
        }
        if (parts.group(1) != null) {
            referenceKind = ClassDefined.Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT) + "_REFERENCE");
        }
        String count = parts.group(2) == null ? parts.group(3) : parts.group(2);
        if (count != null && referenceKind != null) {
            referenceCounts.merge(referenceKind, Long.valueOf(count), Long::sum);
        }
    }

    @Nullable
    Occupancy before(@Nullable Occupancy totals, long regionBytes) {
        return withSpaces(totals, before, regionBytes, -1);
    }

    /** The age table counts survivors to the byte, where G1's regions would round them up. */
    @Nullable
    Occupancy after(@Nullable Occupancy totals, long regionBytes) {
        long aged = bytesByAge.isEmpty()
                ? -1
                : bytesByAge.stream().mapToLong(Long::longValue).sum();
        return withSpaces(totals, after, regionBytes, inRegions ? aged : -1);
    }

    private @Nullable Occupancy withSpaces(
            @Nullable Occupancy totals, long[] spaces, long regionBytes, long exactSurvivorBytes) {
        long unit = inRegions ? regionBytes : 1;
        if (totals == null || unit == 0) {
            return totals;
        }
        // The totals are cut down to whole megabytes; sizes by generation are in kilobytes.
        boolean finer = !inRegions && spaces[EDEN] >= 0 && spaces[OLD] >= 0;
        return new Occupancy(
                finer ? spaces[EDEN] + spaces[SURVIVOR] + spaces[OLD] : totals.usedBytes(),
                totals.committedBytes(),
                bytes(spaces[EDEN], unit),
                exactSurvivorBytes >= 0 ? Long.valueOf(exactSurvivorBytes) : bytes(spaces[SURVIVOR], unit),
                bytes(spaces[OLD], unit),
                bytes(spaces[HUMONGOUS], unit));
    }

    private static @Nullable Long bytes(long count, long unit) {
        return count < 0 ? null : count * unit;
    }

    /** For a log whose start is gone: the least region size with which G1's regions hold the heap, or 0. */
    long impliedRegionBytes(long usedBytesBefore) {
        long regions = before[EDEN] + before[SURVIVOR] + before[OLD] + before[HUMONGOUS];
        if (!inRegions || regions <= 0) {
            return 0;
        }
        return Long.highestOneBit(Math.max(1 << 20, usedBytesBefore / regions) * 2 - 1);
    }

    List<Long> bytesByAge() {
        return List.copyOf(bytesByAge);
    }

    List<References> references() {
        return referenceCounts.entrySet().stream()
                .map(count -> new References(count.getKey(), count.getValue()))
                .toList();
    }

    @Nullable
    Integer threshold() {
        return threshold;
    }

    @Nullable
    Integer maxThreshold() {
        return maxThreshold;
    }
}
