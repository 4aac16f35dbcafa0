package io.shadowheap.formats.jsonl;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.shadowheap.events.BadEventException;
import io.shadowheap.formats.InputFile;
import io.shadowheap.formats.Reading;
import java.io.IOException;

/** Reads events from JSON Lines. A bad line is refused with its number, whether we or the sink find the fault. */
public final class JsonLinesReader {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private final Reading reading;
    private final LineEvents events;
    private InputFile lastFile;

    private JsonLinesReader(Reading reading) {
        this.reading = reading;
        events = new LineEvents(reading);
        lastFile = reading.firstFile();
    }

    public static void read(Reading reading) {
        var reader = new JsonLinesReader(reading);
        reading.forEachFile(reader::readFile);
        try {
            reader.events.finish();
        } catch (BadEventException e) {
            throw reader.lastFile.refusal("at the end of the file: " + e.getMessage());
        }
    }

    private void readFile(InputFile file) throws IOException {
        lastFile = file;
        var line = new Line();
        int lineNo = 0;
        try (JsonParser json = JSON.createParser(file.stream(share -> reading.progress(file, share)))) {
            for (JsonToken token; (token = json.nextToken()) != null; lineNo = 0) {
                lineNo = json.currentTokenLocation().getLineNr();
                if (token != JsonToken.START_OBJECT) {
                    throw new BadEventException("an event is a JSON object, in braces");
                }
                line.read(json);
                events.send(line);
            }
        } catch (BadEventException e) {
            throw file.refusal("line " + lineNo + ": " + e.getMessage());
        } catch (JsonProcessingException e) {
            // An object that is never closed shows only on the next line, but the fault is where it began.
            int faultyLine =
                    lineNo == 0 && e.getLocation() != null ? e.getLocation().getLineNr() : lineNo;
            throw file.refusal("line " + faultyLine + ": " + cause(e));
        }
        if (file.isGzipBroken()) {
            throw file.refusal("its gzip data is cut short or damaged");
        }
    }

    private static String cause(JsonProcessingException e) {
        String message = e.getOriginalMessage();
        return e instanceof JsonEOFException || message.contains("end-of-input")
                ? "the file ends in the middle of an event"
                : "not valid JSON: " + message.replaceFirst("(?s)(: enable `| \\(for \\w+ starting at).*", "");
    }
}
