package io.shadowheap.engine;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.checkpoint.DamagedCheckpointException;
import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.engine.intake.Intakes;
import io.shadowheap.engine.intake.SampleIntake;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Gap;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.ThreadDefined;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Runs one run. Feed it from one thread at a time; reports arrive on that thread. Apart from our own times and the counts
 * of single workers, they are a function of the events alone. After a {@link BadEventException}, only close it.
 */
public final class Engine implements EventSink, AutoCloseable {
    private final ReportSink reports;
    private final RunState run;
    private final Intakes intakes;
    private final SampleIntake samples;
    private boolean ended;

    public Engine(EngineSettings settings, ReportSink reports) {
        this.reports = reports;
        this.run = new RunState(reports);
        this.intakes = new Intakes(
                run,
                (origin, regionBytes) -> new Collector(
                        run,
                        origin,
                        new Collector.Tools(
                                settings.crew(), settings.marking(), settings.pacing(), settings.observer()),
                        regionBytes,
                        settings.memoryLimitBytes()));
        this.samples = new SampleIntake(run);
    }

    /**
     * Takes up a run where {@link #checkpoint} left it. Fed the events from there on, it gives the same reports.
     *
     * @throws DamagedCheckpointException if the parts are not those of one whole checkpoint
     */
    public static Engine restore(EngineSettings settings, ReportSink reports, Iterator<byte[]> parts) {
        var engine = new Engine(settings, reports);
        Archive.restore(engine::transfer, parts);
        return engine;
    }

    /** False during a marking, and in the middle of a dump. */
    public boolean canCheckpoint() {
        return intakes.isSettled();
    }

    /** Hands over the whole state, as compressed and checksummed parts of at most about 1 MB. */
    public void checkpoint(Consumer<byte[]> parts) {
        if (!canCheckpoint()) {
            throw new IllegalStateException("a marking or a dump is under way");
        }
        Archive.save(this::transfer, parts);
    }

    private void transfer(Archive archive) {
        run.transfer(archive);
        intakes.transfer(archive);
        samples.transfer(archive);
        ended = archive.value(ended);
    }

    public boolean hasEnded() {
        return ended;
    }

    /** An estimate of the memory that the shadow heap takes. */
    public long footprintBytes() {
        return intakes.collector().heap().objects().footprint().ownBytes();
    }

    @Override
    public void clock(long micros) {
        count();
        run.advanceClock(micros);
        intakes.collector().clockAdvanced();
    }

    @Override
    public void allocated(long id, int classId, int siteId, long bytes, int slotCount) {
        count();
        intakes.exact().allocated(id, classId, siteId, bytes, slotCount);
    }

    @Override
    public void found(long id, int classId, long bytes, int slotCount) {
        count();
        intakes.walks().found(id, classId, bytes, slotCount);
    }

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        count();
        intakes.dump().placed(id, address, classId, bytes, slotCount);
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        count();
        intakes.current().stored(holderId, slot, targetId);
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        count();
        intakes.current().slots(holderId, firstSlot, targets, count);
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        count();
        intakes.current().root(rootId, kind, targetId, threadId, frame);
    }

    @Override
    public void forgotten(long id) {
        count();
        intakes.walks().forgotten(id);
        run.analyst().forgotten(id);
    }

    @Override
    public void softIdle(long referenceId, long idleMillis) {
        count();
        intakes.current().softIdle(referenceId, idleMillis);
    }

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        count();
        samples.sampled(sampleId, classId, siteId, weightBytes);
    }

    @Override
    public void sampleDied(long sampleId) {
        count();
        samples.died(sampleId);
    }

    @Override
    public void sampleLost(long sampleId) {
        count();
        samples.lost(sampleId);
    }

    @Override
    public void sampleFound(long sampleId, long objectId) {
        count();
        samples.found(sampleId, objectId);
    }

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {
        count();
        samples.seen(classId, siteId, weightBytes);
    }

    @Override
    public void event(Event event) {
        count();
        if (event instanceof ClassDefined type) {
            run.classes().define(type);
        } else if (event instanceof SiteDefined site) {
            run.ledger().define(site);
        } else if (event instanceof WalkStarted walk) {
            intakes.walks().start(walk);
        } else if (event instanceof DumpEnded dump) {
            intakes.endDump(dump.traceable());
        } else if (event instanceof CycleRequested request) {
            intakes.exact().request(request.kind());
        } else if (!(event instanceof ThreadDefined)) {
            applyHistory(event);
            reports.observed(run.micros(), event);
        }
        Verdict verdict = run.analyst().observe(run.micros(), event);
        if (verdict != null) {
            reports.verdict(verdict);
        }
    }

    private void applyHistory(Event event) {
        if (event instanceof JvmCollection collection) {
            intakes.collector().follow(collection);
        } else if (event instanceof RunStarted start) {
            run.start(start);
        } else if (event instanceof JvmDescribed jvm) {
            intakes.describe(jvm);
        } else if (event instanceof WalkEnded walk) {
            intakes.walks().end(walk);
        } else if (event instanceof DumpStarted dump) {
            intakes.startDump(dump.regionBytes());
        } else if (event instanceof Gap gap) {
            intakes.gap(gap);
            samples.gap();
        } else if (event instanceof RunEnded) {
            intakes.end();
            run.reportSites();
            ended = true;
        }
    }

    /** Stops any marking under way, without a report. */
    @Override
    public void close() {
        ended = true;
        intakes.collector().close();
    }

    private void count() {
        if (ended) {
            throw new BadEventException("an event follows the end of the run");
        }
        intakes.collector().eventArrives();
    }
}
