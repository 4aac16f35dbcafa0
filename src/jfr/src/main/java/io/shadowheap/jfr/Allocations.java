package io.shadowheap.jfr;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.OldObjectSeen;
import io.shadowheap.events.StackFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Maps the events about single objects: allocation samples, and the old objects that the JVM still follows. */
final class Allocations {
    static final int MAX_CACHED = 8192;
    private static final int MAX_FRAMES = 64;
    private static final int MAX_PATH = 256;

    private final EventSink sink;
    private final Definitions definitions;
    // JFR hands out one object for each entry of its constant pools, and reading one by field name is slow.
    private final Map<RecordedStackTrace, List<StackFrame>> stacks = new IdentityHashMap<>();
    private final Map<RecordedClass, String> classNames = new IdentityHashMap<>();
    private boolean fromRefills;

    Allocations(EventSink sink, Definitions definitions) {
        this.sink = sink;
        this.definitions = definitions;
    }

    /** A recording can have both throttled samples and buffer refills, and each adds up to all that was allocated. */
    void useRefills(boolean refills) {
        fromRefills = refills;
    }

    void sample(RecordedEvent event) {
        if (!fromRefills) {
            allocation(event, event.getLong("weight"));
        }
    }

    void refill(RecordedEvent event, String weightField) {
        if (fromRefills) {
            allocation(event, event.getLong(weightField));
        }
    }

    private void allocation(RecordedEvent event, long weightBytes) {
        if (weightBytes > 0) {
            sink.allocationSeen(definitions.classId(name(event.getClass("objectClass"))), siteId(event), weightBytes);
        }
    }

    void oldObject(RecordedEvent event, long bornMicros) {
        RecordedObject object = event.getValue("object");
        if (object != null) {
            List<String> stack = stack(event).stream().map(StackFrame::label).toList();
            sink.event(new OldObjectSeen(name(object.getClass("type")), stack, bornMicros, path(object)));
        }
    }

    private List<String> path(RecordedObject object) {
        List<String> path = new ArrayList<>();
        RecordedObject reference = object.getValue("referrer");
        while (reference != null && path.size() < MAX_PATH) {
            RecordedObject holder = reference.getValue("object");
            if (holder == null) {
                break;
            }
            RecordedObject field = reference.getValue("field");
            path.add(holderName(holder) + (field == null ? "" : "." + Fields.text(field, "name")));
            reference = holder.getValue("referrer");
        }
        Collections.reverse(path);
        return path;
    }

    /** A static field's holder is a mirror, whose description names its class. Other descriptions hold values. */
    private String holderName(RecordedObject holder) {
        String type = name(holder.getClass("type"));
        String description = Fields.text(holder, "description");
        String prefix = "Class Name: ";
        return type.equals("java.lang.Class") && description.startsWith(prefix)
                ? ClassNames.of(description.substring(prefix.length()))
                : type;
    }

    private int siteId(RecordedEvent event) {
        List<StackFrame> stack = stack(event);
        return stack.isEmpty() ? EventSink.UNKNOWN : definitions.siteId(stack);
    }

    private List<StackFrame> stack(RecordedEvent event) {
        RecordedStackTrace trace = event.getStackTrace();
        if (trace == null) {
            return List.of();
        }
        if (stacks.size() >= MAX_CACHED) {
            stacks.clear();
        }
        return stacks.computeIfAbsent(trace, this::frames);
    }

    private List<StackFrame> frames(RecordedStackTrace trace) {
        List<StackFrame> stack = new ArrayList<>();
        for (RecordedFrame frame : trace.getFrames()) {
            RecordedMethod method = frame.getMethod();
            if (method != null && stack.size() < MAX_FRAMES) {
                stack.add(new StackFrame(
                        name(method.getType()), Fields.text(method, "name"), Math.max(0, frame.getLineNumber())));
            }
        }
        return List.copyOf(stack);
    }

    private String name(@Nullable RecordedClass type) {
        if (type == null) {
            return "<unknown>";
        }
        if (classNames.size() >= MAX_CACHED) {
            classNames.clear();
        }
        return classNames.computeIfAbsent(type, unseen -> ClassNames.of(Fields.text(type, "name")));
    }
}
