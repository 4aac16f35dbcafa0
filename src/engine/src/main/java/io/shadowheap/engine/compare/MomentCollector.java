package io.shadowheap.engine.compare;

import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.Event;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps just enough of a run's reports to compare its end with another moment. */
public final class MomentCollector implements ReportSink {
    private final CollectionProfile.Builder collections = new CollectionProfile.Builder();
    private List<ClassLiveness> classes = List.of();
    private List<HeapAnalysis.Holder> holders = List.of();
    private @Nullable Long liveBytes;
    private @Nullable JvmDescribed jvm;

    @Override
    public void cycle(CycleReport report) {
        if (report.heap().liveBytes() != null) {
            liveBytes = report.heap().liveBytes();
            classes = report.classes();
        }
    }

    @Override
    public void analysis(HeapAnalysis analysis) {
        holders = analysis.holders();
    }

    @Override
    public void observed(long micros, Event event) {
        if (event instanceof JvmCollection collection) {
            collections.add(collection);
        } else if (event instanceof JvmDescribed described) {
            jvm = described;
        }
    }

    public Moment moment(String name) {
        return new Moment(name, liveBytes, classes, holders, jvm, collections.build());
    }
}
