package io.shadowheap.service.history;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.service.http.Problem;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A cycle's headline figures, in a narrow row for lists and charts. {@link CycleReports} has all the rest. */
@Entity
@Table(name = "cycles")
@IdClass(Cycle.Key.class)
public class Cycle extends PanacheEntityBase {
    private static final List<String> KINDS = List.of("young", "mixed", "mark", "full");

    public record Key(UUID runId, long cycleNo) implements Serializable {}

    @Id
    public UUID runId = new UUID(0, 0);

    @Id
    public long cycleNo;

    public String kind = "";
    public String cause = "";
    public long startMicros;
    public long endMicros;
    public @Nullable Instant endedAt;
    public double millis;
    public @Nullable Long jvmCollectionId;
    public boolean duringMarking;
    public long objects;
    public long bytes;
    public @Nullable Long liveObjects;
    public @Nullable Long liveBytes;
    public @Nullable Long predictedSurvivingBytes;
    public @Nullable Long survivingBytes;
    public boolean detailed;
    public boolean partial;

    public static Cycle of(Run run, long cycleNo, CycleReport report, boolean detailed) {
        var cycle = new Cycle();
        cycle.runId = run.id;
        cycle.cycleNo = cycleNo;
        cycle.kind = report.kind();
        cycle.cause = report.cause();
        cycle.startMicros = report.startMicros();
        cycle.endMicros = report.endMicros();
        cycle.endedAt = run.timeAt(report.endMicros());
        cycle.millis = report.millis();
        cycle.jvmCollectionId = report.jvmCollectionId();
        cycle.duringMarking = report.duringMarking();
        cycle.objects = report.heap().objects();
        cycle.bytes = report.heap().bytes();
        cycle.liveObjects = report.heap().liveObjects();
        cycle.liveBytes = report.heap().liveBytes();
        EvacuationStats evacuation = report.evacuation();
        if (evacuation != null && evacuation.tellsSurvival()) {
            cycle.predictedSurvivingBytes = evacuation.predictedSurvivingBytes();
            cycle.survivingBytes = evacuation.survivingBytes();
        }
        cycle.detailed = detailed;
        cycle.partial = run.partial;
        return cycle;
    }

    /** @param kinds empty for all */
    static List<Cycle> select(UUID runId, Selection.Numbers numbers, List<String> kinds) {
        if (!KINDS.containsAll(kinds)) {
            throw Problem.badRequest("kind must be among " + KINDS + ", not " + kinds);
        }
        // As literals, the kinds let PostgreSQL choose a partial index.
        String ofKinds = kinds.isEmpty() ? "" : " and kind in ('" + String.join("', '", kinds) + "')";
        PanacheQuery<Cycle> query = find(
                "runId = ?1 and cycleNo between ?2 and ?3" + ofKinds + " order by cycleNo " + numbers.direction(),
                runId,
                numbers.first(),
                numbers.last());
        return query.range(0, numbers.limit() - 1).list();
    }
}
