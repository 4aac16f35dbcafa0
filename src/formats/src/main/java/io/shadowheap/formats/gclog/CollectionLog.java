package io.shadowheap.formats.gclog;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.formats.Reading;
import io.shadowheap.jfr.JvmFacts;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows one JVM's collections through its log's messages, and sends each as it ends. */
final class CollectionLog {
    private static final int MAX_OPEN = 1000;
    private static final Pattern SIZE_SETTING =
            Pattern.compile("(?i)(Heap Region Size|(?:Heap )?Max Capacity): (\\d{1,9}(?-i:[BKMG]))");

    private final Reading reading;
    private final LogClock clock;
    private final JvmFacts facts = new JvmFacts();
    private final TreeMap<Long, LoggedCollection> open = new TreeMap<>();
    private final LongSet sentIds = new LongOpenHashSet();
    private @Nullable LoggedCollection current;
    private @Nullable Integer nextThreshold;
    private long regionBytes;
    private long firstPauseId = Long.MAX_VALUE;
    private long lastPauseId = -1;
    private long unfinishedPauses;
    private boolean started;
    private boolean anyPause;

    CollectionLog(Reading reading, LogClock clock) {
        this.reading = reading;
        this.clock = clock;
    }

    /** Whether anything so far was surely from a GC log. */
    boolean isRecognised() {
        return facts.collector() != null
                || !sentIds.isEmpty()
                || open.values().stream().anyMatch(LoggedCollection::hasPhases);
    }

    boolean hasCollections() {
        return !sentIds.isEmpty();
    }

    boolean hasSent(long id) {
        return sentIds.contains(id);
    }

    void collector(String name) {
        facts.collector(name);
    }

    /** A message from the JVM's start. */
    void setting(String message) {
        Matcher size = SIZE_SETTING.matcher(message);
        if (size.matches()) {
            long bytes = Numbers.bytes(size.group(2));
            boolean ofRegions = !size.group(1).endsWith("Capacity");
            facts.flag(ofRegions ? "G1HeapRegionSize" : "MaxHeapSize", bytes);
            regionBytes = ofRegions ? bytes : regionBytes;
        } else if (message.startsWith("Version: ") && message.endsWith(")")) {
            facts.version(message.substring("Version: ".length()));
        }
    }

    void detail(long id, String message, int indent) {
        // A few lines, such as the CPU times, follow the one that closes a collection.
        if ((current != null && current.id() == id) || !hasSent(id)) {
            collection(id).detail(message, indent);
        }
    }

    void milestone(long id, Step step) {
        LoggedCollection collection = collection(id);
        guessCollector(step.name());
        if (step.isTimed() && step.name().startsWith("Pause")) {
            clock.pass(step.millis());
        }
        if ("Shenandoah".equals(facts.collector())) {
            List.copyOf(open.headMap(id).values()).forEach(this::close);
        }
        collection.milestone(step, clock.micros());
        if (collection.hasEnded()) {
            LoggedCollection outer = open.get(id - 1);
            if (outer != null
                    && outer.kind() == Kind.YOUNG
                    && collection.kind() == Kind.FULL
                    && "Serial".equals(facts.collector())) {
                outer.enclosed(step.millis());
            }
            close(collection);
        }
    }

    /** A rotated log has lost the line that names the collector. */
    private void guessCollector(String title) {
        if (facts.collector() != null) {
            return;
        }
        if (title.contains("(G1 ") || title.contains("(Normal)") || title.startsWith("Pause Remark")) {
            facts.collector("G1");
        } else if (title.contains(" Collection (") || title.startsWith("Pause Mark ")) {
            facts.collector("ZGC");
        } else if (title.startsWith("Concurrent reset")
                || title.startsWith("Pause Init Mark")
                || title.startsWith("Pause Final")
                || title.startsWith("Pause Degenerated")) {
            facts.collector("Shenandoah");
        }
    }

    private LoggedCollection collection(long id) {
        if (current == null || current.id() != id) {
            if (open.size() >= MAX_OPEN) {
                close(open.firstEntry().getValue());
            }
            current = open.computeIfAbsent(id, LoggedCollection::new);
        }
        return current;
    }

    private void close(LoggedCollection collection) {
        open.remove(collection.id());
        current = null;
        if (collection.kind() != Kind.CONCURRENT && !collection.hasEnded()) {
            unfinishedPauses++;
        } else if (collection.hasEnded() || collection.hasPhases()) {
            send(collection);
        }
    }

    private void send(LoggedCollection logged) {
        Details details = logged.details();
        Occupancy before = logged.before();
        Integer maxThreshold = details.maxThreshold();
        if (maxThreshold != null) {
            facts.flag("MaxTenuringThreshold", maxThreshold);
        }
        long unit = regionBytes > 0 || before == null ? regionBytes : details.impliedRegionBytes(before.usedBytes());
        JvmCollection collection = logged.build(unit, appliedThreshold(details.threshold()));
        anyPause |= collection.phases().stream().anyMatch(phase -> !phase.concurrent());
        if (collection.kind() != Kind.CONCURRENT) {
            firstPauseId = Math.min(firstPauseId, collection.id());
            lastPauseId = Math.max(lastPauseId, collection.id());
        }
        sentIds.add(collection.id());
        describe();
        reading.sink().clock(logged.endMicros());
        reading.sink().event(collection);
    }

    /** G1 chooses its tenuring threshold as a pause begins; Serial and Parallel log the one for their next. */
    private @Nullable Integer appliedThreshold(@Nullable Integer logged) {
        if (logged == null || "G1".equals(facts.collector())) {
            return logged;
        }
        Integer applied = nextThreshold;
        nextThreshold = logged;
        return applied;
    }

    private void describe() {
        if (!started) {
            started = true;
            reading.start(RunStarted.Source.GC_LOG, clock.startEpochMillis());
        }
        JvmDescribed described = facts.takeChange();
        if (described != null) {
            reading.sink().event(described);
        }
    }

    void notice(Notice.Kind kind, String message) {
        describe();
        reading.notice(kind, message);
    }

    void finish() {
        LongSet begunIds = new LongOpenHashSet(open.keySet());
        List.copyOf(open.values()).forEach(this::close);
        describe();
        // Between two pauses every number belongs to a collection, though not each cycle of Shenandoah's is logged.
        long numbered = Math.max(0, lastPauseId - firstPauseId + 1);
        begunIds.addAll(sentIds);
        long missing = numbered
                - begunIds.longStream()
                        .filter(id -> id >= firstPauseId && id <= lastPauseId)
                        .count();
        if (missing > 0 && !"Shenandoah".equals(facts.collector())) {
            notice(
                    Notice.Kind.PARTIAL,
                    "The log lacks " + missing + " of the collections from GC(" + firstPauseId + ") to GC("
                            + lastPauseId + "); a rotated file may be missing.");
        }
        if (unfinishedPauses > 0) {
            notice(
                    Notice.Kind.PARTIAL,
                    "The log is cut short or damaged: the end of " + unfinishedPauses
                            + (unfinishedPauses == 1 ? " pause" : " pauses") + " is missing.");
        }
        if (!hasCollections()) {
            notice(Notice.Kind.DEGRADED, "The log shows no collections.");
        } else if (!anyPause && "ZGC".equals(facts.collector())) {
            notice(
                    Notice.Kind.DEGRADED,
                    "The log does not show ZGC's pauses, so they count as zero; log with -Xlog:gc* to see them.");
        }
        if (hasCollections() && !clock.isTimed()) {
            notice(
                    Notice.Kind.ASSUMED,
                    "The log has no times, so its collections are shown back to back; log with the uptime decorator.");
        }
        reading.sink().event(new RunEnded());
    }
}
