package io.shadowheap.jfr;

import io.shadowheap.events.JvmCollection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Sorts JFR's GC events by collection, and releases each collection once it is whole. */
final class CollectionAssembler {
    // A recording that starts amid a collection, or drops events, leaves drafts that never end.
    private static final int MAX_DRAFTS = 10_000;

    private final TreeMap<Long, CollectionDraft> draftsById = new TreeMap<>();
    private final List<CollectionDraft> ended = new ArrayList<>();
    private @Nullable Integer nextThreshold;

    void add(String eventName, RecordedEvent event, long startMicros) {
        CollectionDraft draft = draftsById.computeIfAbsent(event.getLong("gcId"), CollectionDraft::new);
        boolean hadEnded = draft.hasEnded();
        draft.add(eventName, event, startMicros);
        if (draft.hasEnded() && !hadEnded) {
            ended.add(draft);
        }
        if (draftsById.size() > MAX_DRAFTS) {
            draftsById.pollFirstEntry();
        }
    }

    List<JvmCollection> take() {
        ended.sort(Comparator.comparingDouble(CollectionDraft::endMicros));
        List<JvmCollection> whole = new ArrayList<>();
        for (CollectionDraft draft : ended) {
            if (!draft.isWhole()) {
                break;
            }
            whole.add(draft.build(appliedThreshold(draft)));
            draftsById.remove(draft.id());
        }
        ended.subList(0, whole.size()).clear();
        ended.forEach(CollectionDraft::stopWaiting);
        return whole;
    }

    /** Serial reports the tenuring threshold for its next pause, where the others report the one that they used. */
    private @Nullable Integer appliedThreshold(CollectionDraft draft) {
        Integer reported = draft.reportedThreshold();
        if (reported == null || !draft.isSerial()) {
            return reported;
        }
        Integer applied = nextThreshold;
        nextThreshold = reported;
        return applied;
    }
}
