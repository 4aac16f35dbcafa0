package io.shadowheap.agent.send;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.jfr.Definitions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives out class and site ids, and defines each in the stream when it is first used, and again after a loss. */
public final class Catalog implements Definitions {
    /** A site is its innermost frame, and at most this many frames outside the JDK. */
    public static final int APPLICATION_FRAMES = 4;

    // These bound the agent's share of the heap. Past the first, new sites are cut to two frames.
    private static final int DETAILED_SITES = 12_000;
    private static final int MAX_SITES = 20_000;
    private static final int MAX_NAMED_CLASSES = 20_000;

    private final Outbox outbox;
    private final Map<String, Integer> classIds = new HashMap<>();
    private final Map<Integer, String> classNames = new HashMap<>();
    private final Map<List<StackFrame>, Integer> siteIds = new HashMap<>();
    private final List<List<StackFrame>> stacks = new ArrayList<>();
    private final BitSet definedClasses = new BitSet();
    private final BitSet definedSites = new BitSet();
    private int lastClassId;
    private int edition;

    public Catalog(Outbox outbox) {
        this.outbox = outbox;
    }

    public static boolean isJdk(String className) {
        return className.startsWith("java.")
                || className.startsWith("jdk.")
                || className.startsWith("sun.")
                || className.startsWith("javax.")
                || className.startsWith("com.sun.");
    }

    /** For a class that the caller defines. */
    public int newClassId() {
        return ++lastClassId;
    }

    /** The id of a class that is known by its name alone. */
    @Override
    public int classId(String name) {
        if (classIds.size() >= MAX_NAMED_CLASSES && !classIds.containsKey(name)) {
            return EventSink.UNKNOWN;
        }
        int id = classIds.computeIfAbsent(name, unseen -> newClassId());
        classNames.putIfAbsent(id, name);
        return definedClass(id);
    }

    /** Returns an id that {@link #classId} gave earlier, after making sure that the stream's reader knows it. */
    public int definedClass(int classId) {
        String name = definedClasses.get(classId) ? null : classNames.get(classId);
        if (name != null) {
            definedClasses.set(classId);
            var kind = name.endsWith("[]") ? ClassDefined.Kind.ARRAY : ClassDefined.Kind.INSTANCE;
            outbox.sink().event(ClassDefined.of(classId, name, kind));
        }
        return classId;
    }

    @Override
    public int siteId(List<StackFrame> stack) {
        List<StackFrame> site = nearest(stack, APPLICATION_FRAMES);
        if (stacks.size() >= DETAILED_SITES && !siteIds.containsKey(site)) {
            site = nearest(stack, 1);
        }
        Integer id = siteIds.get(site);
        if (id == null) {
            if (stacks.size() >= MAX_SITES) {
                return EventSink.UNKNOWN;
            }
            site = site.stream()
                    .map(frame -> new StackFrame(
                            frame.className().intern(), frame.method().intern(), frame.line()))
                    .toList();
            stacks.add(site);
            id = stacks.size();
            siteIds.put(site, id);
        }
        return definedSite(id);
    }

    /** The same for an id that {@link #siteId} gave. */
    public int definedSite(int siteId) {
        if (siteId != EventSink.UNKNOWN && !definedSites.get(siteId)) {
            definedSites.set(siteId);
            outbox.sink().event(new SiteDefined(siteId, stacks.get(siteId - 1)));
        }
        return siteId;
    }

    public StackFrame innermostFrame(int siteId) {
        return stacks.get(siteId - 1).get(0);
    }

    /** Changes whenever all must be defined again. */
    public int edition() {
        return edition;
    }

    public void forgetDefinitions() {
        edition++;
        definedClasses.clear();
        definedSites.clear();
    }

    private static List<StackFrame> nearest(List<StackFrame> stack, int applicationFrames) {
        List<StackFrame> kept = new ArrayList<>(applicationFrames + 1);
        int room = applicationFrames;
        for (int i = 0; i < stack.size() && room > 0; i++) {
            boolean jdk = isJdk(stack.get(i).className());
            if (!jdk || i == 0) {
                kept.add(stack.get(i));
                room -= jdk ? 0 : 1;
            }
        }
        return kept;
    }
}
