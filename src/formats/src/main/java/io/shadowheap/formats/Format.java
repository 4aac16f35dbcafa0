package io.shadowheap.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shadowheap.events.RunStarted.Source;
import io.shadowheap.formats.gclog.GcLogReader;
import io.shadowheap.formats.hprof.DumpReader;
import io.shadowheap.formats.jsonl.JsonLinesReader;
import io.shadowheap.formats.recording.RecordingReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** The formats that we read, and how a file's first bytes tell them apart. */
enum Format {
    DUMP("a heap dump", Source.DUMP),
    RECORDING("a flight recording", Source.RECORDING),
    GC_LOG("a GC log", Source.GC_LOG),
    JSON_LINES("JSON Lines", Source.EXACT);

    private static final int HEAD_CHARS = 1 << 16;
    private static final String ANY = "a heap dump, a flight recording, a GC log or JSON Lines";
    private static final Map<String, String> ARCHIVES = Map.of(
            "BZh", "bzip2",
            "PK\3\4", "zip",
            "\3757zXZ", "xz",
            "7z\274\257", "7-Zip",
            "(\265/\375", "zstd",
            "\4\"M\30", "LZ4",
            "\37\213", "gzip, twice");

    private final String description;
    private final Source source;

    Format(String description, Source source) {
        this.description = description;
        this.source = source;
    }

    static Format of(InputFile file) {
        try (InputStream in = file.stream()) {
            String magic = new String(in.readNBytes(512), ISO_8859_1);
            if (magic.startsWith("JAVA PROFILE ")) {
                return DUMP;
            }
            if (magic.startsWith("FLR\0")) {
                return RECORDING;
            }
            refuseKnownStrangers(file, magic);
            return ofText(file);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static void refuseKnownStrangers(InputFile file, String magic) {
        if (magic.isEmpty()) {
            throw file.refusal(file.isGzipBroken() ? "its gzip data is cut short or damaged" : "the file is empty");
        }
        ARCHIVES.forEach((start, tool) -> {
            if (magic.startsWith(start)) {
                throw file.refusal("the file is packed with " + tool + "; unpack it first");
            }
        });
        if (magic.startsWith("ustar", 257)) {
            throw file.refusal("this is a tar archive; unpack it first");
        }
        if (magic.startsWith("portable heap dump", 2)) {
            throw file.refusal("this is an OpenJ9 portable heap dump; only HotSpot's HPROF dumps can be read");
        }
    }

    private static Format ofText(InputFile file) throws IOException {
        char[] chars = new char[HEAD_CHARS];
        String head;
        try (Reader text = file.text(share -> {})) {
            // A log that was truncated while the JVM had it open starts with a hole.
            head = new String(chars, 0, IOUtils.read(text, chars)).replace("\0", "");
        }
        // An application that logs JSON may share its output with the JVM's log.
        if (GcLogReader.showsIn(head)) {
            return GC_LOG;
        }
        String first = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("//"))
                .findFirst()
                .orElse("");
        if (first.startsWith("{") && head.contains("\"event\"")) {
            return JSON_LINES;
        }
        if (first.startsWith("<")) {
            throw file.refusal("this is an HTML or XML page, not " + ANY + "; perhaps a download failed");
        }
        if (first.startsWith("[") && head.contains("\"event\"")) {
            throw file.refusal(
                    "this is a JSON array; write one event on each line, with no brackets or commas between");
        }
        if (Pattern.compile("\\[(?:Full )?GC[ (]").matcher(head).find()) {
            throw file.refusal("this is a GC log of JDK 8 or older; only the unified logs of -Xlog:gc can be read");
        }
        if (head.chars().filter(c -> c == 0xFFFD || c < '\b').count() > head.length() / 10) {
            throw file.refusal("the content is not " + ANY);
        }
        // Any amount of other output can come before a log's first line, so only reading it all will tell.
        return GC_LOG;
    }

    Source source() {
        return source;
    }

    void read(Reading reading) {
        switch (this) {
            case DUMP -> DumpReader.read(reading);
            case RECORDING -> RecordingReader.read(reading);
            case GC_LOG -> GcLogReader.read(reading);
            case JSON_LINES -> JsonLinesReader.read(reading);
        }
    }

    @Override
    public String toString() {
        return description;
    }
}
