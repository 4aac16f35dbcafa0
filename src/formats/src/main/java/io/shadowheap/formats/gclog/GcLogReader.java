package io.shadowheap.formats.gclog;

import io.shadowheap.events.Notice;
import io.shadowheap.formats.InputFile;
import io.shadowheap.formats.Reading;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JVM's messages among the lines of a set of logs, which it reads in the order of their collections. */
public final class GcLogReader {
    private static final String COLLECTORS = "Using (G1|Parallel|Serial|Shenandoah|The Z Garbage Collector)";
    private static final Pattern COLLECTOR = Pattern.compile(COLLECTORS);
    private static final Pattern SURE_SIGN =
            Pattern.compile("GC\\(\\d+\\) +(?:[YyO]: )?(?:Pause|Concurrent|\\w+ Collection) |\\] " + COLLECTORS);
    private static final Pattern PLACING_PAUSE = Pattern.compile("Pause (?:Young|Full|Init Mark)| Collection \\(");
    private static final int MAX_ID_DIGITS = 10;

    private final Reading reading;
    private final LogClock clock = new LogClock();
    private final CollectionLog log;

    private GcLogReader(Reading reading) {
        this.reading = reading;
        log = new CollectionLog(reading, clock);
    }

    /** Whether some of the text is surely from a GC log. */
    public static boolean showsIn(String text) {
        return SURE_SIGN.matcher(text).find();
    }

    public static void read(Reading reading) {
        var reader = new GcLogReader(reading);
        InputFile first = reading.firstFile();
        reading.sortFiles(GcLogReader::position);
        reading.forEachFile(reader::readFile);
        if (!reader.log.isRecognised()) {
            throw first.refusal(
                    "this is text, but no line is from a GC log (-Xlog:gc) or a JSON object with an \"event\" key");
        }
        reader.log.finish();
    }

    /**
     * The names of a rotated set wrap around, so its first pause places each file. Failing that the JVM's start does,
     * or its latest collection, since a concurrent one outlasts later pauses; a file with neither goes last.
     */
    private static long position(InputFile file) throws IOException {
        long latest = -1;
        try (var lines = new Lines(file.text(share -> {}))) {
            for (String line; (line = lines.next()) != null; ) {
                int mark = idMark(line);
                if (mark >= 0 && PLACING_PAUSE.matcher(line).find()) {
                    return id(line, mark);
                } else if (mark >= 0) {
                    latest = Math.max(latest, id(line, mark));
                } else if (latest < 0 && COLLECTOR.matcher(message(line)).matches()) {
                    return -1;
                }
            }
        }
        return latest < 0 ? Long.MAX_VALUE : latest;
    }

    private void readFile(InputFile file) throws IOException {
        try (var lines = new Lines(file.text(share -> reading.progress(file, share)))) {
            for (String line; (line = lines.next()) != null; ) {
                int mark = idMark(line);
                if (!(mark >= 0 ? readCollectionLine(line, mark) : readOtherLine(line))) {
                    throw file.refusal(
                            "line " + lines.number() + ": the log starts over here, as if from another JVM or"
                                    + " a copy; a run is one JVM, so give each JVM's lines apart");
                }
            }
        }
        if (file.isGzipBroken()) {
            log.notice(Notice.Kind.PARTIAL, "The gzip data of " + file.name() + " is cut short or damaged.");
        }
    }

    /** Returns false if the line cannot be from the same JVM as those before. */
    private boolean readCollectionLine(String line, int mark) {
        long id = id(line, mark);
        int start = line.indexOf(')', mark) + 1;
        // Generational ZGC marks its lines Y:, y: or O:.
        if (line.startsWith(": ", start + 2)) {
            start += 3;
        }
        int text = start;
        while (text < line.length() && line.charAt(text) <= ' ') {
            text++;
        }
        String message = line.substring(text).stripTrailing();
        int indent = text - start - 1;
        Step step = LoggedCollection.isMilestone(message) ? Step.of(message) : null;
        if (step == null || step.name().endsWith(":")) {
            log.detail(id, message, indent);
        } else if (!log.hasSent(id)) {
            clock.read(line, mark);
            log.milestone(id, step);
        } else {
            return step.before() == null;
        }
        return true;
    }

    private boolean readOtherLine(String line) {
        String message = message(line);
        if (message.startsWith("Using ")) {
            Matcher collector = COLLECTOR.matcher(message);
            if (collector.matches()) {
                if (log.hasCollections()) {
                    return false;
                }
                clock.read(line, line.length());
                log.collector(collector.group(1));
            }
        } else if (!log.hasCollections()) {
            log.setting(message);
        }
        return true;
    }

    private static String message(String line) {
        return line.substring(line.lastIndexOf(']') + 1).strip();
    }

    /** Where {@code GC(12)} stands in a line, or -1. */
    private static int idMark(String line) {
        for (int mark = line.indexOf("GC("); mark >= 0; mark = line.indexOf("GC(", mark + 1)) {
            int digits = mark + "GC(".length();
            int end = digits;
            while (end < line.length() && line.charAt(end) >= '0' && line.charAt(end) <= '9') {
                end++;
            }
            if (end > digits && end - digits <= MAX_ID_DIGITS && line.startsWith(")", end)) {
                return mark;
            }
        }
        return -1;
    }

    private static long id(String line, int mark) {
        return Long.parseLong(line, mark + "GC(".length(), line.indexOf(')', mark), 10);
    }
}
