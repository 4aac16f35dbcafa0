package io.shadowheap.jfr;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Gives out a run's class and site ids, and sees to it that each is defined in the stream before it is used. */
public interface Definitions {
    /** @param name spelled as in {@link ClassDefined} */
    int classId(String name);

    /** @param stack innermost frame first, never empty; the implementation may keep fewer frames */
    int siteId(List<StackFrame> stack);

    /** Counts ids from 1, for a run whose only source is the mapping. */
    static Definitions countingInto(EventSink sink) {
        Map<String, Integer> classIds = new HashMap<>();
        Map<List<StackFrame>, Integer> siteIds = new HashMap<>();
        // The mapping passes one list again and again, and a stack is slow to hash.
        Map<List<StackFrame>, Integer> recent = new IdentityHashMap<>();
        return new Definitions() {
            @Override
            public int classId(String name) {
                return classIds.computeIfAbsent(name, unseen -> {
                    var kind = name.endsWith("[]") ? ClassDefined.Kind.ARRAY : ClassDefined.Kind.INSTANCE;
                    sink.event(ClassDefined.of(classIds.size() + 1, name, kind));
                    return classIds.size() + 1;
                });
            }

            @Override
            public int siteId(List<StackFrame> stack) {
                if (recent.size() >= Allocations.MAX_CACHED) {
                    recent.clear();
                }
                return recent.computeIfAbsent(stack, this::numbered);
            }

            private int numbered(List<StackFrame> stack) {
                return siteIds.computeIfAbsent(stack, unseen -> {
                    sink.event(new SiteDefined(siteIds.size() + 1, stack));
                    return siteIds.size() + 1;
                });
            }
        };
    }
}
