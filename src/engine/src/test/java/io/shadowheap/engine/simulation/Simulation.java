package io.shadowheap.engine.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.RestartingEngine;
import io.shadowheap.engine.cycle.Pacing;
import io.shadowheap.engine.mark.MarkSettings;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.simulation.NaiveHeap.Obj;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.ThreadCrew;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** One seed's run: a random mutator, and workers, through the real engine and the naive model at once. */
final class Simulation {
    private static final long REGION_BYTES = 32 << 10;

    /** The clock stays within one millisecond, so that only an idle time makes a soft reference old. */
    private static final long LAST_MICRO = 999;

    final Reports reports = new Reports() {
        @Override
        public void cycle(CycleReport report) {
            referee.check(report);
            super.cycle(report);
        }
    };
    final AtomicInteger[] forcedOverflows = {new AtomicInteger(), new AtomicInteger(), new AtomicInteger()};

    private final Random random;
    private final Random scheduling;
    private final NaiveHeap model = new NaiveHeap();
    private final Crew crew;
    private final RestartingEngine restarting;
    private final EventSink engine;
    private final long idStride;
    private final int usualBytes;
    private final int patience;
    private final int rootIds;
    private Referee referee;
    private long lastId;
    private long micros;

    /** @param threads real ones; or 0 to step a seeded number of workers on this thread */
    Simulation(long seed, int threads, int restartPeriod) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        scheduling = new Random(random.nextLong());
        crew = threads == 0 ? new SteppedCrew(1 + scheduling.nextInt(4), scheduling) : new ThreadCrew(threads);
        idStride = random.nextBoolean() ? 1 : 1L << 33;
        usualBytes = 64 << random.nextInt(7);
        patience = random.nextInt(12);
        rootIds = 4 << random.nextInt(6);
        var pacing = new Pacing(20 + random.nextInt(300), 40, 1 + random.nextInt(100), 10, 300);
        restarting = new RestartingEngine(
                new EngineSettings(
                        crew, markSettings(), pacing, Long.MAX_VALUE, heap -> referee = new Referee(model, heap)),
                reports,
                restartPeriod);
        engine = restarting.sink();
    }

    /** Sizes so small that a few hundred objects spill, steal, slice and overflow. */
    private MarkSettings markSettings() {
        int queue = 2 << scheduling.nextInt(4);
        int overflowOdds = scheduling.nextInt(4) == 0 ? Integer.MAX_VALUE : 20 << scheduling.nextInt(6);
        return new MarkSettings(
                0,
                1 + scheduling.nextInt(16),
                queue,
                1 + scheduling.nextInt(queue),
                1 + scheduling.nextInt(16),
                1 + scheduling.nextInt(40),
                1 + scheduling.nextInt(16),
                1,
                phase -> forcesOverflow(phase, overflowOdds));
    }

    private boolean forcesOverflow(Tracer.Phase phase, int odds) {
        AtomicInteger count = forcedOverflows[phase.ordinal()];
        boolean now = count.get() < 4 && scheduling.nextInt(odds) == 0;
        count.addAndGet(now ? 1 : 0);
        return now;
    }

    Simulation run(int operations) {
        try (restarting) {
            describe();
            int pumpOdds = 1 << scheduling.nextInt(5);
            for (int i = 0; i < operations; i++) {
                operate();
                if (crew instanceof SteppedCrew stepped && scheduling.nextInt(pumpOdds) == 0) {
                    stepped.pump(scheduling.nextInt(4));
                }
            }
            engine.event(new RunEnded());
        }
        assertEquals(
                reports.last().heap().liveBytes(),
                reports.sites.stream().mapToLong(site -> site.liveBytes()).sum());
        return this;
    }

    private void describe() {
        long heap = REGION_BYTES * (6 + random.nextInt(40));
        double goal = 5 + random.nextDouble();
        int jdk = random.nextBoolean() ? 17 : 25;
        engine.event(new JvmDescribed(null, jdk, null, heap, REGION_BYTES, goal, random.nextInt(4), 2, List.of()));
        for (Kind kind : Kind.values()) {
            engine.event(ClassDefined.of(kind.ordinal() + 1, kind.name(), kind));
        }
        engine.allocated(idStride, Kind.ARRAY.ordinal() + 1, 0, 256, 40);
        var statics = new Obj(lastId = idStride, Kind.ARRAY, 256, 40);
        model.objects.put(statics.id, statics);
        engine.root(-1, RootKind.CLASS_LOADER, statics.id, 0, -1);
        model.roots.put(-1L, new NaiveHeap.Root(RootKind.CLASS_LOADER, statics));
    }

    private void operate() {
        int choice = random.nextInt(1000);
        if (choice < 400) {
            allocate();
        } else if (choice < 560) {
            store(pick(), pick());
        } else if (choice < 830) {
            move();
        } else if (choice < 860) {
            store(pick(), null);
        } else if (choice < 900) {
            setRoot(random.nextInt(4) == 0 ? null : pick());
        } else if (choice < 950) {
            letIdle(pick());
        } else if (choice < 970) {
            micros = Math.min(LAST_MICRO, micros + random.nextInt(30));
            engine.clock(micros);
        } else if (choice < 988) {
            engine.event(new CycleRequested(CycleRequested.Kind.YOUNG));
        } else if (choice < 993) {
            engine.event(new CycleRequested(CycleRequested.Kind.MARK));
        } else if (choice < 994) {
            engine.event(new CycleRequested(CycleRequested.Kind.FULL));
        }
    }

    private void allocate() {
        int choice = random.nextInt(100);
        Kind kind = choice < 65 ? Kind.INSTANCE : choice < 76 ? Kind.ARRAY : Kind.values()[2 + random.nextInt(4)];
        int slots = kind == Kind.ARRAY ? random.nextInt(60) : random.nextInt(4) + (kind.isReference() ? 1 : 0);
        long bytes = 16 + 4L * slots + random.nextInt(random.nextInt(50) == 0 ? 80_000 : usualBytes);
        lastId += idStride;
        engine.allocated(lastId, kind.ordinal() + 1, 0, bytes, slots);
        var object = new Obj(lastId, kind, bytes, slots);
        model.objects.put(lastId, object);
        if (kind.isReference()) {
            store(object, 0, pick());
        }
        if (random.nextInt(10) > 0) {
            attach(object);
        }
    }

    /** Prefers an empty slot, so that the graph grows. */
    private void attach(Obj object) {
        for (int tries = patience; tries >= 0; tries--) {
            Obj holder = pick();
            int slot = holder.slots.length == 0 ? -1 : random.nextInt(holder.slots.length);
            if (slot >= 0 && (holder.slots[slot] == null || tries == 0)) {
                store(holder, slot, object);
                return;
            }
        }
    }

    /** Hands an object from one holder to another: what a trace without a barrier loses. */
    private void move() {
        Obj from = pick();
        if (from.slots.length > 0) {
            int slot = random.nextInt(from.slots.length);
            Obj moved = from.slots[slot];
            store(from, slot, null);
            attach(moved);
        }
    }

    private void store(Obj holder, Obj target) {
        if (holder.slots.length > 0) {
            store(holder, random.nextInt(holder.slots.length), target);
        }
    }

    private void store(Obj holder, int slot, Obj target) {
        if (accepted(() -> engine.stored(holder.id, slot, target == null ? 0 : target.id), holder, target)) {
            referee.touched(holder.slots[slot]);
            referee.touched(target);
            holder.slots[slot] = target;
        }
    }

    private void setRoot(Obj target) {
        long rootId = random.nextInt(rootIds);
        RootKind kind = RootKind.values()[random.nextInt(RootKind.values().length)];
        if (!accepted(() -> engine.root(rootId, kind, target == null ? 0 : target.id, 0, -1), target)) {
            return;
        }
        if (target == null) {
            model.roots.remove(rootId);
        } else {
            model.roots.put(rootId, new NaiveHeap.Root(kind, target));
            referee.touched(kind.isStrong() ? target : null);
        }
    }

    private void letIdle(Obj reference) {
        boolean longUnused = random.nextBoolean();
        if (reference.kind == Kind.SOFT_REFERENCE
                && accepted(() -> engine.softIdle(reference.id, longUnused ? 1L << 40 : 0), reference)) {
            reference.longUnused = longUnused;
        }
    }

    /** The engine must refuse an event exactly when the model, too, has freed an object that it names. */
    private boolean accepted(Runnable event, Obj... named) {
        boolean accepted = true;
        try {
            event.run();
        } catch (BadEventException e) {
            accepted = false;
        }
        boolean allExist = true;
        for (Obj object : named) {
            allExist &= object == null || model.objects.containsKey(object.id);
        }
        assertEquals(allExist, accepted);
        return accepted;
    }

    /** Mostly an object that some path reaches, weak edges included; sometimes garbage that is not yet freed. */
    private Obj pick() {
        if (random.nextInt(6) == 0) {
            var all = new ArrayList<>(model.objects.values());
            return all.get(random.nextInt(all.size()));
        }
        var roots = new ArrayList<>(model.roots.values());
        Obj object = roots.get(random.nextInt(roots.size())).target();
        for (int tries = random.nextInt(30); tries > 0 && object.slots.length > 0; tries--) {
            Obj next = object.slots[random.nextInt(object.slots.length)];
            object = next == null ? object : next;
        }
        return object;
    }
}
