package io.shadowheap.jfr;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmCollection.Phase;
import io.shadowheap.events.JvmCollection.References;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** What JFR has told so far of one collection. Its events may come in any order. */
final class CollectionDraft {
    static final List<String> EVENTS = List.of(
            "GarbageCollection",
            "YoungGarbageCollection",
            "G1GarbageCollection",
            "GCHeapSummary",
            "G1HeapSummary",
            "PSHeapSummary",
            "TenuringDistribution",
            "GCReferenceStatistics",
            "EvacuationFailed",
            "PromotionFailed",
            "GCPhasePause",
            "GCPhasePauseLevel1",
            "GCPhasePauseLevel2",
            "GCPhaseConcurrent",
            "GCPhaseConcurrentLevel1",
            "GCPhaseParallel");

    private static final Set<String> EVACUATION_PHASES = Set.of(
            "ExtRootScan",
            "ThreadRoots",
            "CLDGRoots",
            "ScanRS",
            "UpdateRS",
            "ScanHR",
            "CodeRoots",
            "ObjCopy",
            "Termination");
    private static final int MAX_AGE = 15;
    private static final Map<String, ClassDefined.Kind> REFERENCE_KINDS = Map.of(
            "Soft reference", ClassDefined.Kind.SOFT_REFERENCE,
            "Weak reference", ClassDefined.Kind.WEAK_REFERENCE,
            "Final reference", ClassDefined.Kind.FINAL_REFERENCE,
            "Phantom reference", ClassDefined.Kind.PHANTOM_REFERENCE);

    private record TimedPhase(long startMicros, Phase phase) {}

    private final long id;
    private final OccupancyDraft before = new OccupancyDraft();
    private final OccupancyDraft after = new OccupancyDraft();
    private final List<TimedPhase> phases = new ArrayList<>();
    private final Map<ClassDefined.Kind, Long> referenceCounts = new EnumMap<>(ClassDefined.Kind.class);
    private final long[] bytesByAge = new long[MAX_AGE];
    private int ages;
    private long evacuationStartMicros = Long.MAX_VALUE;
    private long evacuationEndMicros;
    private boolean ended;
    private boolean waiting = true;
    private String name = "";
    private @Nullable String cause;
    private @Nullable String g1Type;
    private @Nullable Integer threshold;
    private boolean evacuationFailed;
    private long startMicros;
    private double durationMillis;
    private double pauseMillis;
    private double longestPauseMillis;

    CollectionDraft(long id) {
        this.id = id;
    }

    void add(String eventName, RecordedEvent event, long micros) {
        switch (eventName) {
            case "GarbageCollection" -> end(event, micros);
            case "YoungGarbageCollection" -> threshold = event.getInt("tenuringThreshold");
            case "G1GarbageCollection" -> g1Type = Fields.text(event, "type");
            case "GCHeapSummary" -> side(event).heap(event);
            case "G1HeapSummary" -> side(event).g1(event);
            case "PSHeapSummary" -> side(event).parallel(event);
            case "TenuringDistribution" -> age(event.getInt("age"), event.getLong("size"));
            case "GCReferenceStatistics" -> references(event);
            case "EvacuationFailed", "PromotionFailed" -> evacuationFailed = true;
            case "GCPhaseParallel" -> workerPhase(event, micros);
            default -> phase(eventName, event, micros);
        }
    }

    private void end(RecordedEvent event, long micros) {
        ended = true;
        name = Fields.text(event, "name");
        cause = event.getString("cause");
        startMicros = micros;
        durationMillis = event.getDuration().toNanos() / 1e6;
        pauseMillis = Fields.millis(event, "sumOfPauses");
        longestPauseMillis = Fields.millis(event, "longestPause");
    }

    private OccupancyDraft side(RecordedEvent event) {
        return Fields.text(event, "when").startsWith("Before") ? before : after;
    }

    private void age(int age, long bytes) {
        if (age >= 1 && age <= MAX_AGE) {
            bytesByAge[age - 1] = bytes;
            ages = Math.max(ages, bytes > 0 ? age : 1);
        }
    }

    private void references(RecordedEvent event) {
        ClassDefined.Kind kind = REFERENCE_KINDS.get(Fields.text(event, "type"));
        if (kind != null) {
            referenceCounts.merge(kind, event.getLong("count"), Long::sum);
        }
    }

    private void phase(String eventName, RecordedEvent event, long micros) {
        int depth = eventName.contains("Level") ? eventName.charAt(eventName.length() - 1) - '0' : 0;
        double millis = event.getDuration().toNanos() / 1e6;
        phases.add(new TimedPhase(
                micros, new Phase(Fields.text(event, "name"), depth, eventName.contains("Concurrent"), millis)));
    }

    /** JFR has no event for G1's evacuation as a whole, so that is the span of its workers' phases. They copy in all of them. */
    private void workerPhase(RecordedEvent event, long micros) {
        if (EVACUATION_PHASES.contains(Fields.text(event, "name"))) {
            evacuationStartMicros = Math.min(evacuationStartMicros, micros);
            evacuationEndMicros =
                    Math.max(evacuationEndMicros, micros + event.getDuration().toNanos() / 1000);
        }
    }

    long id() {
        return id;
    }

    boolean hasEnded() {
        return ended;
    }

    double endMicros() {
        return startMicros + durationMillis * 1000;
    }

    boolean isSerial() {
        return name.equals("DefNew");
    }

    @Nullable
    Integer reportedThreshold() {
        return threshold;
    }

    /** Whether the events that can trail {@code GarbageCollection} are in, or are no longer expected. */
    boolean isWhole() {
        return !waiting
                || (after.isKnown()
                        && (!isYoung() || (threshold != null && (!name.startsWith("G1") || g1Type != null))));
    }

    void stopWaiting() {
        waiting = false;
    }

    JvmCollection build(@Nullable Integer appliedThreshold) {
        if (evacuationEndMicros > evacuationStartMicros) {
            double millis = (evacuationEndMicros - evacuationStartMicros) / 1000.0;
            phases.add(new TimedPhase(evacuationStartMicros, new Phase("Evacuate Collection Set", 1, false, millis)));
        }
        phases.sort(Comparator.comparingLong(TimedPhase::startMicros).thenComparingInt(timed -> timed.phase.depth()));
        return new JvmCollection(
                id,
                kind(),
                g1Type == null ? name : name + " (" + g1Type + ")",
                cause,
                startMicros,
                durationMillis,
                pauseMillis,
                longestPauseMillis,
                before.build(),
                after.build(),
                appliedThreshold,
                evacuationFailed,
                isYoung() ? Arrays.stream(bytesByAge, 0, ages).boxed().toList() : List.of(),
                phases.stream().map(TimedPhase::phase).toList(),
                referenceCounts.entrySet().stream()
                        .map(count -> new References(count.getKey(), count.getValue()))
                        .toList());
    }

    private boolean isYoung() {
        return name.equals("G1New")
                || name.equals("ParallelScavenge")
                || name.equals("DefNew")
                || name.equals("ParNew");
    }

    private Kind kind() {
        if (isYoung()) {
            return "Mixed".equals(g1Type) ? Kind.MIXED : Kind.YOUNG;
        }
        boolean full = name.equals("G1Full")
                || name.equals("SerialOld")
                || name.equals("ParallelOld")
                || phases.stream().anyMatch(timed -> timed.phase.name().startsWith("Pause Full"));
        return full ? Kind.FULL : Kind.CONCURRENT;
    }
}
