package io.shadowheap.engine.cycle;

import io.shadowheap.engine.analysis.Analyst;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.sites.SampleTable;
import io.shadowheap.engine.sites.SiteLedger;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RunStarted;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run keeps for its whole length, while baselines and dumps replace its heap. */
public final class RunState {
    /** How often a live run without markings reports its sites. */
    private static final long SITES_INTERVAL_MICROS = 30_000_000;

    private final ReportSink sink;
    private final Reporter reporter;
    private final ClassTable classes = new ClassTable();
    private final SiteLedger ledger = new SiteLedger(classes);
    private final SampleTable samples = new SampleTable(ledger);
    private final Analyst analyst = new Analyst();
    private Policy policy = new Policy(PolicySettings.of(JvmDescribed.UNKNOWN));
    private JvmDescribed jvm = JvmDescribed.UNKNOWN;
    private RunStarted.Source source = RunStarted.Source.AGENT;
    private long micros;
    private long sitesReportedMicros;
    private boolean sitesEstimated;
    private boolean deathsKnown;

    /** What the JVM had free after its last collection; null if it has not said. */
    @Nullable
    Long jvmFreeBytes;

    /** Whether the stream carries the JVM's young collections, so that our policy starts none. */
    boolean followsJvm;

    public RunState(ReportSink sink) {
        this.sink = sink;
        this.reporter = new Reporter(sink);
    }

    public ClassTable classes() {
        return classes;
    }

    public SiteLedger ledger() {
        return ledger;
    }

    public SampleTable samples() {
        return samples;
    }

    public Analyst analyst() {
        return analyst;
    }

    void report(HeapAnalysis analysis) {
        sink.analysis(analysis);
        sink.verdict(analyst.verdict(micros));
    }

    public Policy policy() {
        return policy;
    }

    public JvmDescribed jvm() {
        return jvm;
    }

    Reporter reporter() {
        return reporter;
    }

    /** The stream's time. */
    public long micros() {
        return micros;
    }

    public void start(RunStarted start) {
        source = start.source();
    }

    /** Only an agent can make up for lost events. */
    public boolean survivesGaps() {
        return source == RunStarted.Source.AGENT;
    }

    public void advanceClock(long now) {
        micros = Math.max(micros, now);
        if (source == RunStarted.Source.AGENT && micros - sitesReportedMicros >= SITES_INTERVAL_MICROS) {
            reportSites();
        }
    }

    /** @param fixedRegionBytes overrides the description's */
    public void describe(JvmDescribed described, @Nullable Long fixedRegionBytes) {
        PolicySettings settings = PolicySettings.of(described);
        if (fixedRegionBytes != null) {
            settings = settings.withRegionBytes(fixedRegionBytes);
        }
        jvm = described;
        if (reporter.cycles() == 0
                || settings.regionBytes() != policy.settings().regionBytes()) {
            policy = new Policy(settings);
        } else {
            policy.configure(settings);
        }
    }

    /** Notes what kind of figures went into the ledger. */
    public void bookedSites(boolean estimated, boolean withDeaths) {
        sitesEstimated |= estimated;
        deathsKnown |= withDeaths;
    }

    public void reportSites() {
        sitesReportedMicros = micros;
        List<SiteStats> sites = ledger.stats(sitesEstimated, deathsKnown);
        if (!sites.isEmpty()) {
            sink.sites(reporter.cycles(), sites);
        }
    }

    public void transfer(Archive archive) {
        reporter.transfer(archive);
        classes.transfer(archive);
        ledger.transfer(archive);
        samples.transfer(archive);
        policy.transfer(archive);
        analyst.transfer(archive);
        jvm = archive.record(jvm, JvmDescribed.class);
        jvmFreeBytes = archive.optional(jvmFreeBytes);
        source = archive.value(source);
        micros = archive.value(micros);
        sitesReportedMicros = archive.value(sitesReportedMicros);
        sitesEstimated = archive.value(sitesEstimated);
        deathsKnown = archive.value(deathsKnown);
        followsJvm = archive.value(followsJvm);
    }
}
