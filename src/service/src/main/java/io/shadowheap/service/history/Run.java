package io.shadowheap.service.history;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.Labels;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.storage.Sql;
import io.shadowheap.service.timeline.Measurements;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** One JVM lifetime or one import. The migration describes each column. */
@Entity
@Table(name = "runs")
public class Run extends PanacheEntityBase {
    /** How the {@link #error} of a run begins that has not failed, but stands still. */
    public static final String WAITING = "waiting for memory: ";

    private static final int MAX_NAME_CHARACTERS = 1000;
    private static final int MAX_LABELS = 100;

    @Id
    @Column(name = "run_id")
    public UUID id = new UUID(0, 0);

    public String name = "";
    public @Nullable String source;

    @JdbcTypeCode(SqlTypes.JSON)
    public Map<String, String> labels = Map.of();

    public RunState state = RunState.RUNNING;
    public @Nullable String error;
    public boolean partial;
    public Instant createdAt = Instant.now();
    public @Nullable Instant startedAt;
    public Instant seenAt = Instant.now();
    public long frames;
    public long events;
    public long cycles;
    public @Nullable Long lastMarkingNo;
    public @Nullable Long liveBytes;

    public @Nullable Long firstMicros;
    public long lastMicros;
    public long collections;
    public double pauseMillis;

    @JsonIgnore
    public long observations;

    /** Stores a run, named by its id until its first event says more. */
    public static Run create(UUID id, RunState state) {
        var run = new Run();
        run.id = id;
        run.name = id.toString();
        run.state = state;
        run.persistAndFlush();
        return run;
    }

    /** The run with this id, or else the latest with this name. */
    public static Optional<Run> lookUp(String idOrName) {
        return FrameHeader.parseRunId(idOrName)
                .flatMap(id -> Run.<Run>findByIdOptional(id))
                .or(() -> find("name = ?1 order by createdAt desc", Sql.storable(idOrName))
                        .firstResultOptional());
    }

    public void describe(RunStarted started) {
        name = cut(started.name());
        source = Labels.of(started.source());
        Map<String, String> storable = new TreeMap<>();
        new TreeMap<>(started.labels())
                .entrySet().stream()
                        .limit(MAX_LABELS)
                        .forEach(label -> storable.put(cut(label.getKey()), cut(label.getValue())));
        this.labels = storable;
        Long epochMillis = started.startEpochMillis();
        startedAt = epochMillis == null ? null : Instant.ofEpochMilli(epochMillis);
    }

    private static String cut(String text) {
        int kept = Math.min(MAX_NAME_CHARACTERS, text.codePointCount(0, text.length()));
        return Sql.storable(text.substring(0, text.offsetByCodePoints(0, kept)));
    }

    /** Takes in the next cycle, and returns its number. */
    public long count(CycleReport report) {
        cycles++;
        if (report.marking() != null) {
            lastMarkingNo = cycles;
            liveBytes = report.heap().liveBytes();
        }
        return cycles;
    }

    /** Takes in a batch of measurements. */
    public void extend(Measurements.Extent batch) {
        if (!batch.isEmpty()) {
            firstMicros = firstMicros == null ? batch.firstMicros() : Math.min(firstMicros, batch.firstMicros());
            lastMicros = Math.max(lastMicros, batch.lastMicros());
            collections += batch.collections();
            pauseMillis += batch.pauseMillis();
        }
    }

    /** The wall time at which the stream's clock read this, if the source told when it started. */
    @Nullable
    Instant timeAt(long micros) {
        return startedAt == null ? null : startedAt.plus(micros, ChronoUnit.MICROS);
    }
}
