package io.shadowheap.events.frame;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Unpacks frames, of any runs, into reused buffers. Not thread-safe. */
public final class FrameReader {
    private static final RootKind[] ROOT_KINDS = RootKind.values();

    private final LZ4SafeDecompressor decompressor = LZ4Factory.safeInstance().safeDecompressor();
    private final ByteInput in = new ByteInput();
    private final long[] targets = new long[EventSink.MAX_SLOTS_PER_EVENT];
    private long lastId;
    private long lastSampleId;
    private long nextAddress;

    /**
     * Gives the frame's events to the sink.
     *
     * @throws CorruptFrameException if the frame is damaged; one with a valid checksum may have given some events first
     */
    public FrameHeader read(byte[] frame, EventSink sink) {
        FrameHeader header = FrameHeader.of(frame);
        expand(frame, header.rawBytes());
        lastId = 0;
        lastSampleId = 0;
        nextAddress = 0;
        for (int left = header.events(); left > 0; left--) {
            readEvent(sink);
        }
        if (in.hasMore()) {
            throw new CorruptFrameException("the frame goes on after its last event");
        }
        return header;
    }

    private void expand(byte[] frame, int rawBytes) {
        int expanded;
        try {
            expanded = decompressor.decompress(
                    frame, FrameHeader.BYTES, frame.length - FrameHeader.BYTES, in.refill(rawBytes), 0, rawBytes);
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw new CorruptFrameException("the frame's events cannot be decompressed", e);
        }
        if (expanded != rawBytes) {
            throw new CorruptFrameException("the frame expands to " + expanded + " bytes, not " + rawBytes);
        }
    }

    private void readEvent(EventSink sink) {
        int opcode = in.integer();
        switch (opcode) {
            case Opcode.ALLOCATED -> readAllocated(sink);
            case Opcode.FOUND -> sink.found(objectId(), in.integer(), in.unsigned(), in.integer());
            case Opcode.PLACED -> readPlaced(sink);
            case Opcode.STORED -> sink.stored(objectId(), in.integer(), target(lastId));
            case Opcode.SLOTS -> readSlots(sink);
            default -> readRareEvent(opcode, sink);
        }
    }

    private void readRareEvent(int opcode, EventSink sink) {
        switch (opcode) {
            case Opcode.CLOCK -> sink.clock(in.unsigned());
            case Opcode.ROOT -> readRoot(sink);
            case Opcode.FORGOTTEN -> sink.forgotten(objectId());
            case Opcode.SOFT_IDLE -> sink.softIdle(objectId(), in.unsigned());
            case Opcode.SAMPLED -> sink.sampled(sampleId(), in.integer(), in.integer(), in.unsigned());
            case Opcode.SAMPLE_DIED -> sink.sampleDied(sampleId());
            case Opcode.SAMPLE_LOST -> sink.sampleLost(sampleId());
            case Opcode.SAMPLE_FOUND -> sink.sampleFound(sampleId(), in.unsigned());
            case Opcode.ALLOCATION_SEEN -> sink.allocationSeen(in.integer(), in.integer(), in.unsigned());
            default -> sink.event(RecordCodecs.read(in, opcode));
        }
    }

    private void readAllocated(EventSink sink) {
        long id = objectId();
        int classId = in.integer();
        long bytes = in.unsigned();
        int slotCount = in.integer();
        sink.allocated(id, classId, in.integer(), bytes, slotCount);
    }

    private void readPlaced(EventSink sink) {
        long id = objectId();
        int classId = in.integer();
        long bytes = in.unsigned();
        int slotCount = in.integer();
        long address = nextAddress + in.signed();
        nextAddress = address + bytes;
        sink.placed(id, address, classId, bytes, slotCount);
    }

    private void readSlots(EventSink sink) {
        long holderId = objectId();
        int firstSlot = in.integer();
        int count = in.below(targets.length + 1, "number of slots");
        long near = holderId;
        for (int i = 0; i < count; i++) {
            targets[i] = target(near);
            near = targets[i] == EventSink.NULL ? near : targets[i];
        }
        sink.slots(holderId, firstSlot, targets, count);
    }

    private void readRoot(EventSink sink) {
        long targetId = objectId();
        long rootId = in.signed();
        RootKind kind = ROOT_KINDS[in.below(ROOT_KINDS.length, "kind of root")];
        sink.root(rootId, kind, targetId, in.integer(), ByteInput.narrow(in.signed()));
    }

    private long objectId() {
        lastId += in.signed();
        return lastId;
    }

    private long sampleId() {
        lastSampleId += in.signed();
        return lastSampleId;
    }

    private long target(long near) {
        long code = in.unsigned();
        return code == 0 ? EventSink.NULL : near + ByteInput.unzigzag(code - 1);
    }
}
