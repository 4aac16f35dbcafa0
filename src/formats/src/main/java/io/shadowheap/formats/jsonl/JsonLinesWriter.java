package io.shadowheap.formats.jsonl;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Labels;
import io.shadowheap.events.RootKind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes events as JSON Lines that read back as the same events. Closing it closes its stream. */
public final class JsonLinesWriter implements EventSink, AutoCloseable {
    private interface Output {
        void write() throws IOException;
    }

    private final JsonGenerator json;

    public JsonLinesWriter(OutputStream out) throws IOException {
        json = new JsonFactoryBuilder()
                .rootValueSeparator((String) null)
                .build()
                .createGenerator(out);
    }

    @Override
    public void clock(long micros) {
        open("clock").put(Key.MICROS, micros).end();
    }

    @Override
    public void allocated(long id, int classId, int siteId, long bytes, int slotCount) {
        object("allocated", id, classId, bytes, slotCount)
                .putUnless(UNKNOWN, Key.SITE, siteId)
                .end();
    }

    @Override
    public void found(long id, int classId, long bytes, int slotCount) {
        object("found", id, classId, bytes, slotCount).end();
    }

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        object("placed", id, classId, bytes, slotCount)
                .put(Key.ADDRESS, address)
                .end();
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        open("stored")
                .put(Key.HOLDER, holderId)
                .put(Key.SLOT, slot)
                .put(Key.TARGET, targetId)
                .end();
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        open("slots").put(Key.HOLDER, holderId).putUnless(0, Key.SLOT, firstSlot);
        write(() -> {
            json.writeFieldName(Key.TARGETS.text());
            json.writeArray(targets, 0, count);
        });
        end();
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        open("root").put(Key.ID, rootId).put(Key.TARGET, targetId);
        write(() -> json.writeStringField(Key.KIND.text(), Labels.of(kind)));
        putUnless(UNKNOWN, Key.THREAD, threadId).putUnless(-1, Key.FRAME, frame).end();
    }

    @Override
    public void forgotten(long id) {
        open("forgotten").put(Key.ID, id).end();
    }

    @Override
    public void softIdle(long referenceId, long idleMillis) {
        open("soft-idle").put(Key.ID, referenceId).put(Key.MILLIS, idleMillis).end();
    }

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        open("sampled")
                .put(Key.ID, sampleId)
                .allocation(classId, siteId, weightBytes)
                .end();
    }

    @Override
    public void sampleDied(long sampleId) {
        open("sample-died").put(Key.ID, sampleId).end();
    }

    @Override
    public void sampleLost(long sampleId) {
        open("sample-lost").put(Key.ID, sampleId).end();
    }

    @Override
    public void sampleFound(long sampleId, long objectId) {
        open("sample-found").put(Key.ID, sampleId).put(Key.OBJECT, objectId).end();
    }

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {
        open("allocation-seen").allocation(classId, siteId, weightBytes).end();
    }

    @Override
    public void event(Event event) {
        write(() -> {
            json.writeStartObject();
            RecordForms.write(json, event);
        });
        end();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private JsonLinesWriter object(String event, long id, int classId, long bytes, int slotCount) {
        return open(event)
                .put(Key.ID, id)
                .put(Key.CLASS, classId)
                .put(Key.BYTES, bytes)
                .put(Key.SLOTS, slotCount);
    }

    private JsonLinesWriter allocation(int classId, int siteId, long weightBytes) {
        return put(Key.CLASS, classId).putUnless(UNKNOWN, Key.SITE, siteId).put(Key.BYTES, weightBytes);
    }

    private JsonLinesWriter open(String event) {
        return write(() -> {
            json.writeStartObject();
            json.writeStringField(Key.EVENT.text(), event);
        });
    }

    private JsonLinesWriter put(Key key, long value) {
        return write(() -> json.writeNumberField(key.text(), value));
    }

    private JsonLinesWriter putUnless(long usual, Key key, long value) {
        return value == usual ? this : put(key, value);
    }

    private void end() {
        write(() -> {
            json.writeEndObject();
            json.writeRaw('\n');
        });
    }

    private JsonLinesWriter write(Output output) {
        try {
            output.write();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
