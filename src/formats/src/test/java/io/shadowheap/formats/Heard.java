package io.shadowheap.formats;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.Event;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Notice;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events that some files give, with no engine behind them. */
public final class Heard extends IgnoringSink {
    public record Allocation(String className, List<StackFrame> stack, long bytes) {}

    public final List<Event> events = new ArrayList<>();
    public final List<Allocation> allocations = new ArrayList<>();
    public final Map<String, Long> objectsByClass = new HashMap<>();
    private final Map<Integer, String> classNames = new HashMap<>();
    private final Map<Integer, List<StackFrame>> stacks = new HashMap<>();

    public static Heard from(Path... files) {
        var heard = new Heard();
        RunFiles.read(List.of(files), ReadOptions.DEFAULTS, heard);
        return heard;
    }

    public <T> List<T> all(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public List<JvmCollection> collections() {
        return all(JvmCollection.class);
    }

    public List<String> notices(Notice.Kind kind) {
        return all(Notice.class).stream()
                .filter(notice -> notice.kind() == kind)
                .map(Notice::message)
                .toList();
    }

    @Override
    public void event(Event event) {
        events.add(event);
        if (event instanceof ClassDefined type) {
            classNames.put(type.id(), type.name());
        } else if (event instanceof SiteDefined site) {
            stacks.put(site.id(), site.stack());
        }
    }

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        objectsByClass.merge(classNames.get(classId), 1L, Long::sum);
    }

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {
        allocations.add(new Allocation(classNames.get(classId), stacks.getOrDefault(siteId, List.of()), weightBytes));
    }
}
