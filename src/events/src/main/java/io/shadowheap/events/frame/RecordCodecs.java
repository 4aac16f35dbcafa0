package io.shadowheap.events.frame;

import io.shadowheap.events.Event;
import java.util.List;

/** The codec of each record event, by its place in {@link Event#TYPES}. */
final class RecordCodecs {
    private static final List<ValueCodec> CODECS =
            Event.TYPES.stream().map(ValueCodec::of).toList();

    private RecordCodecs() {}

    static void write(ByteOutput out, Event event) {
        int type = Event.TYPES.indexOf(event.getClass());
        out.unsigned(Opcode.FIRST_RECORD + (long) type);
        CODECS.get(type).writer().accept(out, event);
    }

    static Event read(ByteInput in, int opcode) {
        if (opcode < Opcode.FIRST_RECORD || opcode >= Opcode.FIRST_RECORD + CODECS.size()) {
            throw new CorruptFrameException("the frame holds an unknown kind of event: " + opcode);
        }
        return (Event) CODECS.get(opcode - Opcode.FIRST_RECORD).reader().apply(in);
    }
}
