package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.MarkingThreshold;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.predict.Tenuring;
import io.shadowheap.engine.predict.YoungOutcome;
import io.shadowheap.events.JvmCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The observed JVM's collections, checked for what a what-if needs and put on the clock of bytes allocated. */
final class Recorded {
    static final String LOG_FLAGS = "-Xlog:gc*,gc+age=trace:file=gc.log";

    private static final String MARKING_FLAG = "-XX:InitiatingHeapOccupancyPercent=";
    private static final Pattern YOUNG_SIZE_FLAG = Pattern.compile("^-Xmn|^-XX:(MaxNewSize|NewRatio)=");
    private static final int MIN_COLLECTIONS = 10;

    /** Buffers leave some of a survivor space unused. */
    static final double SURVIVOR_FILL = 0.97;

    final PolicySettings settings;
    final List<Pause> pauses = new ArrayList<>();
    final List<JvmCollection> markings;
    final Line clockByMicros;
    final Line mutatorMicrosByClock;

    final AgentEffect agent;

    private final List<String> flags;

    /** It follows the size that G1 aims for, which only a collection of a full eden shows. */
    private long survivorRoomBytes = Long.MAX_VALUE;

    Recorded(Evidence evidence) {
        flags = evidence.jvm().flags();
        requireG1(evidence);
        settings = PolicySettings.of(evidence.jvm());
        agent = new AgentEffect(evidence);
        markings = evidence.collections().stream()
                .filter(collection -> collection.kind() == JvmCollection.Kind.CONCURRENT)
                .toList();
        double pausedMicros = 0;
        for (JvmCollection collection : evidence.collections()) {
            if (collection.kind() != JvmCollection.Kind.CONCURRENT && hasGenerations(collection)) {
                add(collection, collection.startMicros() - pausedMicros);
            }
            pausedMicros += collection.pauseMillis() * 1000;
        }
        requireAges(evidence);
        clockByMicros = Line.through(pauses, pause -> pause.jvm().startMicros(), Pause::clock);
        mutatorMicrosByClock = Line.through(pauses, Pause::clock, Pause::mutatorMicros);
    }

    private static void requireG1(Evidence evidence) {
        String collector = evidence.jvm().collector();
        if (collector != null && !collector.equals("G1")) {
            throw new Refusal("what-if models G1, and this JVM ran " + collector + "; record a run with -XX:+UseG1GC");
        }
        long young = evidence.collections().stream()
                .filter(collection ->
                        collection.kind() == JvmCollection.Kind.YOUNG || collection.kind() == JvmCollection.Kind.MIXED)
                .count();
        if (young < MIN_COLLECTIONS) {
            throw new Refusal("this run has " + young + " young collections, and what-if needs " + MIN_COLLECTIONS
                    + "; record the JVM under load for longer, with the agent, JFR or " + LOG_FLAGS);
        }
    }

    private void requireAges(Evidence evidence) {
        if (pauses.stream()
                        .filter(pause -> pause.edenBytes() > 0 && pause.bytesByAge().length > 0)
                        .count()
                < MIN_COLLECTIONS) {
            throw new Refusal(
                    settings.maxTenuringThreshold() == 0
                            ? "with a tenuring limit of 0 the JVM shows no lifetimes; record a run with the default limit"
                            : "this run's collections lack the age table or eden's size; record it with the agent, JFR or "
                                    + LOG_FLAGS);
        }
        if (evidence.jvm().collector() == null || evidence.jvm().regionBytes() == null) {
            throw new Refusal(
                    "this run does not say that its JVM ran G1, or with which region size; record it from the JVM's start with "
                            + LOG_FLAGS);
        }
    }

    private static boolean hasGenerations(JvmCollection collection) {
        return collection.before() != null && collection.before().edenBytes() != null && collection.after() != null;
    }

    private void add(JvmCollection collection, double mutatorMicros) {
        YoungOutcome outcome = YoungOutcome.of(collection, settings);
        long[] ages = outcome.bytesByAge();
        Pause previous = pauses.isEmpty() ? null : last();
        int youngRegions = settings.regionsFor(outcome.edenBytes() + (previous == null ? 0 : previous.survivorBytes()));
        if (!Pause.isForced(collection)) {
            survivorRoomBytes =
                    Tenuring.survivorRegions(youngRegions, settings.survivorRatio()) * settings.regionBytes();
        }
        double eden = Math.max(0, outcome.edenBytes())
                * agent.applicationShare(previous == null ? 0 : previous.jvm().startMicros(), collection.startMicros());
        pauses.add(new Pause(
                collection,
                (previous == null ? 0 : previous.clock()) + eden,
                eden,
                ages,
                collection.kind() == JvmCollection.Kind.FULL
                        ? 0
                        : Objects.requireNonNullElse(collection.tenuringThreshold(), settings.maxTenuringThreshold()),
                collection.kind() == JvmCollection.Kind.YOUNG ? Long.valueOf(outcome.promotedBytes()) : null,
                Arrays.stream(ages).sum() > 0.85 * survivorRoomBytes,
                Math.max(mutatorMicros, previous == null ? 0 : previous.mutatorMicros())));
    }

    Pause last() {
        return pauses.get(pauses.size() - 1);
    }

    /** JFR misses the first few collections. */
    boolean hasJvmStart() {
        return pauses.get(0).jvm().id() < MIN_COLLECTIONS / 2;
    }

    double meanEdenBytes() {
        return last().clock() / pauses.size();
    }

    /** The time for which the application ran; about 0 in a log without times. */
    double mutatorMillis() {
        return (last().mutatorMicros() - pauses.get(0).mutatorMicros()) / 1000 * pauses.size() / (pauses.size() - 1);
    }

    PolicySettings settingsFor(Question question) {
        long heap = Objects.requireNonNullElse(question.heapBytes(), settings.maxHeapBytes());
        boolean regionsAreChosen = settings.regionBytes() != PolicySettings.regionBytesFor(settings.maxHeapBytes());
        return new PolicySettings(
                regionsAreChosen ? settings.regionBytes() : PolicySettings.regionBytesFor(heap),
                heap,
                Objects.requireNonNullElse(question.pauseGoalMillis(), settings.pauseGoalMillis()),
                Objects.requireNonNullElse(question.maxTenuringThreshold(), settings.maxTenuringThreshold()),
                settings.survivorRatio(),
                settings.jdk17(),
                Objects.requireNonNullElse(
                        question.youngBytes(), question.pauseGoalMillis() == null ? fixedYoungBytes() : 0L),
                Objects.requireNonNullElse(question.markingPercent(), fixedMarkingPercent()));
    }

    private int fixedMarkingPercent() {
        if (!flags.contains("-XX:-G1UseAdaptiveIHOP")) {
            return 0;
        }
        return flags.stream()
                .filter(flag -> flag.matches(MARKING_FLAG + "\\d{1,2}"))
                .map(flag -> Math.max(1, Integer.parseInt(flag.substring(MARKING_FLAG.length()))))
                .reduce(MarkingThreshold.INITIAL_PERCENT, (earlier, later) -> later);
    }

    /** The young size if the JVM had a fixed one, or else 0. A log tells no flags, so the collections must show it. */
    private long fixedYoungBytes() {
        boolean isSet = flags.stream().anyMatch(YOUNG_SIZE_FLAG.asPredicate());
        if (!isSet && (!flags.isEmpty() || agent.wasThere())) {
            return 0;
        }
        int[] sizes = pauses.stream()
                .filter(pause -> !pause.isFull() && !pause.isForced())
                .map(pause -> Objects.requireNonNull(pause.jvm().before()))
                .mapToInt(before -> settings.regionsFor(Objects.requireNonNullElse(before.edenBytes(), 0L))
                        + settings.regionsFor(Objects.requireNonNullElse(before.survivorBytes(), 0L)))
                .sorted()
                .toArray();
        if (sizes.length == 0) {
            return 0;
        }
        int usual = sizes[sizes.length / 2];
        double percent = 100.0 * usual / settings.regionsFor(committedBytes());
        boolean atG1sBounds = Math.abs(percent - 60) < 1 || Math.abs(percent - 5) < 0.3;
        boolean steady = sizes[sizes.length * 9 / 10] - sizes[sizes.length / 10] <= 1;
        return steady && (isSet || !atG1sBounds) ? usual * settings.regionBytes() : 0;
    }

    /** G1 sizes the generations by what it has committed, which may be less than the heap's maximum. */
    long committedBytes() {
        long[] sizes = pauses.stream()
                .mapToLong(pause -> Objects.requireNonNullElse(pause.after().committedBytes(), settings.maxHeapBytes()))
                .sorted()
                .toArray();
        return sizes[sizes.length / 2];
    }
}
