package io.shadowheap.formats.gclog;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmCollection.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the lines of one {@code GC(n)} have told so far. */
final class LoggedCollection {
    private static final int MAX_PHASES = 1000;
    private static final Set<String> G1_PAUSE_TYPES =
            Set.of("Normal", "Mixed", "Concurrent Start", "Prepare Mixed", "Concurrent End");

    private final long id;
    private final Details details = new Details();
    private final List<Phase> phases = new ArrayList<>();
    // Parts are logged before the pause that they belong to, and listed after it.
    private int firstLoosePart;
    private Kind kind = Kind.CONCURRENT;
    private String name = "";
    private @Nullable String cause;
    private @Nullable Occupancy before;
    private @Nullable Occupancy after;
    private boolean evacuationFailed;
    private long firstMicros = -1;
    private long endMicros;
    private double durationMillis = Double.NaN;
    private double nestedPauseMillis;
    private boolean ended;

    LoggedCollection(long id) {
        this.id = id;
    }

    /** Whether a message can start or end a pause, a concurrent phase or a cycle, so that its time matters. */
    static boolean isMilestone(String message) {
        return message.startsWith("Pause ") || message.startsWith("Concurrent ") || isZgcCycle(message);
    }

    private static boolean isZgcCycle(String message) {
        return message.startsWith("Garbage Collection (")
                || message.startsWith("Major Collection (")
                || message.startsWith("Minor Collection (");
    }

    void milestone(Step step, long micros) {
        String title = step.name();
        endMicros = micros;
        if (firstMicros < 0) {
            firstMicros = step.isTimed() ? Math.max(0, micros - Math.round(step.millis() * 1000)) : micros;
        }
        if (before == null) {
            before = step.before();
        }
        if (step.after() != null) {
            after = step.after();
        }
        if (title.startsWith("Pause Young")
                || title.startsWith("Pause Full")
                || title.startsWith("Pause Mixed")
                || title.startsWith("Pause Initial Mark")) {
            kind = title.startsWith("Pause Full")
                    ? Kind.FULL
                    : title.startsWith("Pause Mixed") || title.contains("(Mixed)") ? Kind.MIXED : Kind.YOUNG;
            title(title);
            if (step.isTimed()) {
                topPhase(name, false, Math.max(0, step.millis() - nestedPauseMillis));
                end(step);
            }
        } else if (isZgcCycle(title)) {
            title(title);
            if (step.after() != null || title.endsWith("Aborted")) {
                end(step);
            }
        } else if (title.endsWith(" Cycle")) {
            name = title;
            if (step.isTimed()) {
                end(step);
            }
        } else if (step.isTimed() && !enclosesOtherPhases(title)) {
            topPhase(title, title.startsWith("Concurrent"), step.millis());
        }
    }

    /** G1's "Concurrent Mark" spans the phases that were logged since its start, remark among them. */
    private boolean enclosesOtherPhases(String title) {
        return (title.equals("Concurrent Mark") || title.startsWith("Concurrent Mark ("))
                && phases.stream().anyMatch(phase -> phase.name().equals("Concurrent Mark From Roots"));
    }

    /** Takes apart a title such as {@code Pause Young (Normal) (System.gc()) (Evacuation Failure: Pinned)}. */
    private void title(String title) {
        String[] parts = title.replace(") Aborted", ")").split(" \\(");
        name = parts[0];
        for (int i = 1; i < parts.length; i++) {
            String part = parts[i].endsWith(")") ? parts[i].substring(0, parts[i].length() - 1) : parts[i];
            if (G1_PAUSE_TYPES.contains(part)) {
                name += " (" + part + ")";
            } else if (part.startsWith("Evacuation Failure")) {
                evacuationFailed = true;
            } else {
                cause = part;
            }
        }
    }

    private void end(Step step) {
        ended = true;
        durationMillis = step.millis();
    }

    private void topPhase(String title, boolean concurrent, double millis) {
        if (phases.size() < 2 * MAX_PHASES) {
            phases.add(firstLoosePart, new Phase(title, 0, concurrent, millis));
            for (int i = firstLoosePart + 1; concurrent && i < phases.size(); i++) {
                phases.set(
                        i,
                        new Phase(
                                phases.get(i).name(),
                                phases.get(i).depth(),
                                true,
                                phases.get(i).millis()));
            }
            firstLoosePart = phases.size();
        }
    }

    /** Any other message: a part of a pause, or one of the details. */
    void detail(String message, int indent) {
        if (message.endsWith("ms")) {
            Step part = Step.of(message);
            String title = part.name();
            // G1 nests the parts of its young pauses by two spaces a level.
            if (part.isTimed() && indent <= 4 && !title.contains(" Stall ")) {
                part(
                        title.endsWith(":") ? title.substring(0, title.length() - 1) : title,
                        Math.max(1, indent / 2),
                        part.millis());
            }
        } else if (message.startsWith("Object Copy (ms):")) {
            int mean = message.indexOf("Avg:");
            int end = message.indexOf(", Max", mean);
            if (mean > 0 && end > 0) {
                String number = message.substring(mean + "Avg:".length(), end).strip();
                part("Object Copy", 2, Numbers.decimal(number, 0, number.length()));
            }
        } else if (message.equals("To-space exhausted") || message.equals("Promotion failed")) {
            evacuationFailed = true;
        } else {
            details.read(message);
        }
    }

    private void part(String title, int depth, double millis) {
        if (phases.size() < MAX_PHASES && !Double.isNaN(millis)) {
            phases.add(new Phase(title, depth, false, millis));
        }
    }

    /** Before JDK 13, Serial logged a full collection inside the young one that it took over from. */
    void enclosed(double pauseMillis) {
        nestedPauseMillis += pauseMillis;
    }

    long id() {
        return id;
    }

    long endMicros() {
        return endMicros;
    }

    Kind kind() {
        return kind;
    }

    Details details() {
        return details;
    }

    @Nullable
    Occupancy before() {
        return before;
    }

    /** Whether the line that closes it was read. */
    boolean hasEnded() {
        return ended;
    }

    /** Shenandoah's cycles have no line of their own: only their phases are logged. */
    boolean isUntitled() {
        return name.isEmpty();
    }

    boolean hasPhases() {
        return firstLoosePart > 0;
    }

    JvmCollection build(long regionBytes, @Nullable Integer tenuringThreshold) {
        List<Phase> top = phases.stream().filter(phase -> phase.depth() == 0).toList();
        var pauses = top.stream()
                .filter(phase -> !phase.concurrent())
                .mapToDouble(Phase::millis)
                .summaryStatistics();
        double millis = Double.isNaN(durationMillis)
                ? Math.max(
                        (endMicros - firstMicros) / 1000.0,
                        top.stream().mapToDouble(Phase::millis).sum())
                : durationMillis;
        boolean degenerated = top.stream().anyMatch(phase -> phase.name().startsWith("Pause Degenerated"));
        return new JvmCollection(
                id,
                kind,
                !isUntitled() ? name : degenerated ? "Degenerated Cycle" : "Concurrent Cycle",
                cause,
                Math.max(0, endMicros - Math.round(millis * 1000)),
                millis,
                Math.round(pauses.getSum() * 1e6) / 1e6,
                Math.max(0, pauses.getMax()),
                details.before(before, regionBytes),
                details.after(after, regionBytes),
                tenuringThreshold,
                evacuationFailed,
                details.bytesByAge(),
                List.copyOf(phases.subList(0, firstLoosePart)),
                details.references());
    }
}
