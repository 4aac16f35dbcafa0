package io.shadowheap.engine.analysis.growth;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.report.Growth;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.Labels;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the process's memory outside the heap. */
public final class OutsideWatch {
    private static final long MIB = 1 << 20;

    /** Any JVM's resident size grows while it starts. */
    private static final long START_UP_MICROS = 20_000_000;

    /** What a JVM's warm-up makes grow is read less often, so that its shortest window is longer. */
    private enum Kind {
        DIRECT_BUFFERS(2 * MIB, 500_000),
        METASPACE(8 * MIB, 2_500_000),
        THREADS(8, 500_000),
        RESIDENT(48 * MIB, 2_500_000);

        final long minGrowth;
        final long minIntervalMicros;

        Kind(long minGrowth, long minIntervalMicros) {
            this.minGrowth = minGrowth;
            this.minIntervalMicros = minIntervalMicros;
        }
    }

    private final Map<Kind, Series> seriesByKind = new EnumMap<>(Kind.class);
    private long peakHeapBytes;
    private final List<Verdict.Outside> growing = new ArrayList<>();

    public List<Verdict.Outside> growing() {
        return List.copyOf(growing);
    }

    public void heapUsed(long bytes) {
        peakHeapBytes = Math.max(peakHeapBytes, bytes);
    }

    public void add(long micros, Heartbeat beat) {
        heapUsed(Objects.requireNonNullElse(beat.heapUsedBytes(), 0L));
        // The container's own figure includes the file cache, which gives way.
        Long used = beat.residentBytes() != null ? beat.residentBytes() : beat.containerUsedBytes();
        Long inContainer = room(used, beat.containerLimitBytes());
        growing.clear();
        Long direct = beat.directBufferBytes();
        read(Kind.DIRECT_BUFFERS, micros, direct, 0, least(room(direct, beat.directBufferLimitBytes()), inContainer));
        Long metaspace = beat.metaspaceBytes();
        read(Kind.METASPACE, micros, metaspace, 0, least(room(metaspace, beat.metaspaceLimitBytes()), inContainer));
        read(Kind.THREADS, micros, beat.threads() == null ? null : Long.valueOf(beat.threads()), 0, null);
        long explained = heapResidentAtMost(beat.heapCommittedBytes())
                + Objects.requireNonNullElse(direct, 0L)
                + Objects.requireNonNullElse(beat.agentBytes(), 0L)
                + Objects.requireNonNullElse(metaspace, 0L);
        read(Kind.RESIDENT, micros, micros < START_UP_MICROS ? null : beat.residentBytes(), explained, inContainer);
    }

    /** The heap's pages become resident as they are first used. A collector needs more to copy into, and for its tables. */
    private long heapResidentAtMost(@Nullable Long committedBytes) {
        long bytes = peakHeapBytes + peakHeapBytes / 4;
        return committedBytes == null ? bytes : Math.min(bytes, committedBytes + committedBytes / 10);
    }

    private void read(Kind kind, long micros, @Nullable Long amount, long explained, @Nullable Long room) {
        if (amount == null) {
            return;
        }
        boolean first = !seriesByKind.containsKey(kind);
        Series series = seriesByKind.computeIfAbsent(kind, unseen -> new Series(micros));
        if (first || micros - series.micros() >= kind.minIntervalMicros) {
            series.add(micros, Math.max(0, amount - explained), 0, kind.minGrowth);
        }
        Growth growth = series.growth();
        if (growth != null) {
            growing.add(new Verdict.Outside(Labels.of(kind), amount, growth.towards(room)));
        }
    }

    private static @Nullable Long room(@Nullable Long used, @Nullable Long limit) {
        return used == null || limit == null ? null : Long.valueOf(limit - used);
    }

    private static @Nullable Long least(@Nullable Long one, @Nullable Long other) {
        return one == null || (other != null && other < one) ? other : one;
    }

    public void transfer(Archive archive) {
        for (Kind kind : Kind.values()) {
            if (archive.value(seriesByKind.containsKey(kind))) {
                seriesByKind.computeIfAbsent(kind, unseen -> new Series(0)).transfer(archive);
            }
        }
        peakHeapBytes = archive.value(peakHeapBytes);
        archive.records(growing, Verdict.Outside.class);
    }
}
