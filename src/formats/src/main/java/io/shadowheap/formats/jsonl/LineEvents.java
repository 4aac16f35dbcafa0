package io.shadowheap.formats.jsonl;

import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.formats.Reading;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Map;

/** Gives each line its meaning: fills in what it leaves out, and sends it as an event. */
final class LineEvents {
    private static final RootKind[] ROOT_KINDS = RootKind.values();

    private final Reading reading;
    private final EventSink sink;
    private final Names names;
    private final long[] targetBatch = new long[EventSink.MAX_SLOTS_PER_EVENT];
    private long clockMicros;
    private boolean started;
    private boolean ended;

    LineEvents(Reading reading) {
        this.reading = reading;
        sink = reading.sink();
        names = new Names(sink);
    }

    void send(Line line) {
        String event = line.text(Key.EVENT);
        if (ended) {
            throw new BadEventException("the run has already ended");
        }
        if (!started && !event.equals("run-started")) {
            reading.start(RunStarted.Source.EXACT, null);
        }
        started = true;
        switch (event) {
            case "clock" -> {
                clockMicros = line.number(Key.MICROS);
                sink.clock(clockMicros);
            }
            case "allocated", "found", "placed" -> object(event, line);
            case "stored" -> sink.stored(line.number(Key.HOLDER), line.integer(Key.SLOT, 0), target(line));
            case "slots" -> slots(line.number(Key.HOLDER), line.integer(Key.SLOT, 0), line.targets());
            case "root" -> root(line);
            case "forgotten" -> sink.forgotten(line.number(Key.ID));
            case "soft-idle" -> sink.softIdle(line.number(Key.ID), line.number(Key.MILLIS));
            case "sampled" ->
                sink.sampled(
                        line.number(Key.ID),
                        line.has(Key.CLASS) ? classId(line) : EventSink.UNKNOWN,
                        siteId(line),
                        line.number(Key.BYTES));
            case "sample-died" -> sink.sampleDied(line.number(Key.ID));
            case "sample-lost" -> sink.sampleLost(line.number(Key.ID));
            case "sample-found" -> sink.sampleFound(line.number(Key.ID), line.number(Key.OBJECT));
            case "allocation-seen" -> sink.allocationSeen(classId(line), siteId(line), line.number(Key.BYTES));
            default -> infrequent(event, line.rest());
        }
        line.requireAllTaken(event);
    }

    void finish() {
        if (!started) {
            throw new BadEventException("there are no events");
        }
        if (!ended) {
            sink.event(new RunEnded());
        }
    }

    private void object(String event, Line line) {
        long id = line.number(Key.ID);
        int classId = classId(line);
        int slotCount = line.integer(Key.SLOTS, names.fieldCount(classId));
        long bytes = line.number(Key.BYTES, usualBytes(slotCount));
        switch (event) {
            case "allocated" -> sink.allocated(id, classId, siteId(line), bytes, slotCount);
            case "found" -> sink.found(id, classId, bytes, slotCount);
            default -> sink.placed(id, line.number(Key.ADDRESS), classId, bytes, slotCount);
        }
    }

    /** As HotSpot would lay it out by default. */
    private static long usualBytes(int slotCount) {
        return (12 + 4L * slotCount + 7) & -8;
    }

    private void slots(long holderId, int firstSlot, LongArrayList targets) {
        for (int from = 0; from < targets.size(); from += targetBatch.length) {
            int count = Math.min(targetBatch.length, targets.size() - from);
            targets.getElements(from, targetBatch, 0, count);
            sink.slots(holderId, firstSlot + from, targetBatch, count);
        }
    }

    private void root(Line line) {
        long targetId = target(line);
        long rootId = targetId == EventSink.NULL ? line.number(Key.ID) : line.number(Key.ID, targetId);
        RootKind kind = line.has(Key.THREAD) ? RootKind.THREAD_STACK : RootKind.UNKNOWN;
        if (line.has(Key.KIND)) {
            kind = Values.constant(Key.KIND.text(), ROOT_KINDS, line.text(Key.KIND));
        }
        sink.root(rootId, kind, targetId, line.integer(Key.THREAD, EventSink.UNKNOWN), line.integer(Key.FRAME, -1));
    }

    private static long target(Line line) {
        return line.number(Key.TARGET, EventSink.NULL);
    }

    private int classId(Line line) {
        return line.hasName(Key.CLASS)
                ? names.classId(line.text(Key.CLASS))
                : Values.narrow(Key.CLASS.text(), line.number(Key.CLASS));
    }

    private int siteId(Line line) {
        return line.hasName(Key.SITE) ? names.siteId(line.text(Key.SITE)) : line.integer(Key.SITE, EventSink.UNKNOWN);
    }

    private void infrequent(String name, Map<String, Object> values) {
        Class<? extends Event> type = RecordForms.typeNamed(name);
        addDefaults(type, values);
        Event event = RecordForms.bind(name, type, values);
        if (event instanceof RunStarted start) {
            reading.start(start);
        } else if (event instanceof ClassDefined definition) {
            names.define(definition);
        } else if (event instanceof SiteDefined definition) {
            names.define(definition);
        } else {
            ended = event instanceof RunEnded;
            sink.event(event);
        }
    }

    /** The defaults that are not simply null, zero, false or empty. */
    private void addDefaults(Class<? extends Event> type, Map<String, Object> values) {
        if (type == RunStarted.class) {
            values.putIfAbsent("name", "");
            values.putIfAbsent("source", RunStarted.Source.EXACT.name());
        } else if (type == ClassDefined.class && values.get("name") instanceof String className) {
            values.computeIfAbsent("id", key -> (long) names.idToDefine(className));
            values.putIfAbsent("kind", Names.kindOf(className).name());
        } else if (type == DumpEnded.class) {
            values.putIfAbsent("traceable", true);
        } else if (type == JvmCollection.class) {
            Object pause = values.getOrDefault("pauseMillis", 0L);
            values.putIfAbsent("name", values.getOrDefault("kind", ""));
            values.putIfAbsent("startMicros", clockMicros);
            values.putIfAbsent("durationMillis", pause);
            values.putIfAbsent("longestPauseMillis", pause);
        }
    }
}
