package io.shadowheap.agent.sample;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StackLocals;
import io.shadowheap.agent.jvm.StreamClock;
import io.shadowheap.agent.send.Catalog;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.agent.walk.WalkListener;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.WalkEnded;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Joins the sampler, the keeper and JFR's reports into the stream. Without hooks it passes JFR's events on. Only the
 * session's thread calls it, once started.
 */
public final class Sampling implements WalkListener {
    /** The hooks, while they are on. */
    private record Hooked(Hooks hooks, Gate gate, SiteRates rates, Sampler sampler) {
        void stop() {
            hooks.sampleInto(null);
            gate.stop();
        }
    }

    private final HostJvm jvm;
    private final StreamClock clock;
    private final Outbox outbox;
    private final Catalog catalog;

    private final Consumer<Throwable> onFailure;
    private final Keeper keeper;
    private final SampleLedger ledger;
    private final Timeline timeline;
    private final SurvivalAudit audit = new SurvivalAudit();
    private final List<Sample> unjudged = new ArrayList<>();
    private @Nullable Hooked hooked;
    private @Nullable Long usedAfterCollectionBytes;
    private AgeCensus census = new AgeCensus(0);
    private int bornSinceCollection;
    private boolean counting;

    public Sampling(HostJvm jvm, StreamClock clock, Outbox outbox, Catalog catalog, Consumer<Throwable> onFailure) {
        this.jvm = jvm;
        this.clock = clock;
        this.outbox = outbox;
        this.catalog = catalog;

        this.onFailure = onFailure;
        keeper = new Keeper(jvm, clock, onFailure);
        ledger = new SampleLedger(
                outbox, catalog, Objects.requireNonNullElse(jvm.description().regionBytes(), 0L));
        timeline = new Timeline(jvm, outbox, ledger, keeper.firstEpoch());
    }

    public void hook(Hooks hooks, Instrumentation instrumentation, StackLocals locals) {
        var rates = new SiteRates(hooks);
        var gate = new Gate(hooks, jvm, onFailure);
        var sampler = new Sampler(hooks, gate, instrumentation, jvm, clock, rates, keeper, locals, onFailure);
        sampler.warmUp();
        gate.start();
        hooks.sampleInto(sampler);
        hooked = new Hooked(hooks, gate, rates, sampler);
    }

    public void start() {
        if (hooked != null) {
            keeper.start();
        }
    }

    /** Reports collections from the JVM's counters, since JFR will not. */
    public void countCollections() {
        counting = true;
        keeper.start();
    }

    public void unhook() {
        if (hooked != null) {
            hooked.stop();
            hooked = null;
            ledger.followed().forEach(ledger::lost);
        }
    }

    public void close() {
        if (hooked != null) {
            hooked.stop();
        }
        keeper.stop();
    }

    /** Takes what the JFR mapping makes, other than collections. */
    public EventSink recorderSink() {
        return new IgnoringSink() {
            @Override
            public void allocationSeen(int classId, int siteId, long weightBytes) {
                if (hooked == null) {
                    outbox.sink().allocationSeen(classId, siteId, weightBytes);
                } else if (siteId != UNKNOWN && !hooked.rates.covers(catalog.innermostFrame(siteId))) {
                    ledger.addStandIn(classId, siteId, weightBytes);
                }
            }

            @Override
            public void event(Event event) {
                outbox.sink().event(event);
            }
        };
    }

    public void reported(JvmCollection collection) {
        timeline.reported(collection, clock.micros());
        audit.reported(collection);
        if (collection.after() != null) {
            usedAfterCollectionBytes = collection.after().usedBytes();
        }
    }

    public void reportedUntil(long micros) {
        timeline.reportedUntil(micros);
    }

    public void startOver() {
        timeline.startOver();
    }

    public void drain() {
        long now = clock.micros();
        for (Keeper.News news = keeper.poll(); news != null; news = keeper.poll()) {
            if (news instanceof Keeper.Collected collected) {
                collected(collected);
            } else if (news instanceof Keeper.Lost lost) {
                ledger.lost(lost.sample());
            } else if (news instanceof Keeper.Born born) {
                born(born.sample(), now);
            }
        }
        timeline.drain(now, hooked != null);
        if (hooked != null) {
            hooked.rates.adjust(now, bornSinceCollection);
            if (audit.findsSurvivorsMissing(now)) {
                hooked.rates.rehookAll(now);
            }
        }
    }

    @Override
    public void walkBegins() {
        census = new AgeCensus(clock.micros());
    }

    @Override
    public Iterator<Link> links(int baseline) {
        List<Sample> samples = ledger.followed();
        samples.addAll(timeline.untold());
        return samples.stream()
                .<Link>map(sample -> idOf -> link(sample, baseline, idOf))
                .iterator();
    }

    @Override
    public List<WalkEnded.Reached> reached() {
        return hooked == null ? List.of() : census.bands();
    }

    @Override
    public void growing(Set<String> classNames) {
        if (hooked != null) {
            hooked.rates.rehookFor(classNames, clock.micros());
        }
    }

    @Override
    public @Nullable Long usedAfterCollectionBytes() {
        return usedAfterCollectionBytes;
    }

    @Override
    public long samplingNanos() {
        return hooked == null ? 0 : hooked.sampler.spentNanos();
    }

    /** Reading a referent keeps it through the JVM's current marking, so each miss doubles the wait for the next try. */
    private void link(Sample sample, int baseline, ToIntFunction<Object> idOf) {
        Object object = Integer.bitCount(++sample.misses) == 1 ? sample.reference.get() : null;
        int objectId = object == null ? 0 : idOf.applyAsInt(object);
        if (objectId == 0) {
            return;
        }
        sample.misses = 0;
        if (ledger.isInEden(sample) && !sample.lost) {
            census.add(sample, keeper.thinning(sample));
        }
        if (sample.id != 0 && sample.linkedBaseline != baseline) {
            sample.linkedBaseline = baseline;
            outbox.sink().sampleFound(sample.id, objectId);
        }
    }

    private void born(Sample sample, long nowMicros) {
        String className = Objects.requireNonNull(sample.type).getTypeName().intern();
        List<StackFrame> stack = new ArrayList<>(sample.frames.size());
        for (StackWalker.StackFrame frame : sample.frames) {
            stack.add(new StackFrame(frame.getClassName(), frame.getMethodName(), Math.max(0, frame.getLineNumber())));
        }
        sample.type = null;
        sample.frames = List.of();
        if (hooked != null) {
            sample.classId = catalog.classId(className);
            sample.siteId = catalog.siteId(stack);
            hooked.rates.born(sample, className, stack.get(0), nowMicros);
            timeline.born(sample);
            bornSinceCollection++;
            if (unjudged.size() < 8192 && ledger.isInEden(sample)) {
                unjudged.add(sample);
            }
        }
    }

    private void collected(Keeper.Collected collected) {
        if (hooked != null) {
            Set<Sample> deaths = Set.copyOf(collected.deaths());
            for (Sample sample : unjudged) {
                boolean survived = !deaths.contains(sample);
                hooked.rates.judged(sample, survived);
                audit.estimated(survived ? sample.weightBytes : 0);
            }
            timeline.collected(collected);
        }
        unjudged.clear();
        bornSinceCollection = 0;
        if (counting) {
            reported(collected.counted());
        }
    }
}
