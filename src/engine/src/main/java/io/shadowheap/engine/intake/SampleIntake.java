package io.shadowheap.engine.intake;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.engine.sites.SampleTable;
import io.shadowheap.events.EventSink;

/** Allocation samples. Once a run has had a gap, names that we never heard of are the gap's fault, and no error. */
public final class SampleIntake {
    private final RunState run;
    private final SampleTable samples;
    private boolean afterGap;

    public SampleIntake(RunState run) {
        this.run = run;
        this.samples = run.samples();
    }

    public void gap() {
        afterGap = true;
        samples.dropAll();
    }

    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        Long regionBytes = run.jvm().regionBytes();
        boolean humongous = regionBytes != null && weightBytes > regionBytes / 2;
        samples.born(sampleId, knownClass(classId), knownSite(siteId), weightBytes, humongous);
        run.bookedSites(true, true);
    }

    public void seen(int classId, int siteId, long weightBytes) {
        run.ledger().allocated(knownSite(siteId), knownClass(classId), SampleTable.checkedWeight(weightBytes));
        run.bookedSites(true, false);
    }

    public void died(long sampleId) {
        if (counts(sampleId)) {
            samples.died(sampleId);
        }
    }

    public void lost(long sampleId) {
        if (counts(sampleId)) {
            samples.lost(sampleId);
        }
    }

    public void found(long sampleId, long objectId) {
        if (counts(sampleId)) {
            samples.found(sampleId, objectId);
        }
    }

    public void transfer(Archive archive) {
        afterGap = archive.value(afterGap);
    }

    private boolean counts(long sampleId) {
        return !afterGap || samples.knows(sampleId);
    }

    private int knownClass(int classId) {
        return afterGap && !run.ledger().knows(EventSink.UNKNOWN, classId) ? EventSink.UNKNOWN : classId;
    }

    private int knownSite(int siteId) {
        return afterGap && !run.ledger().knows(siteId, EventSink.UNKNOWN) ? EventSink.UNKNOWN : siteId;
    }
}
