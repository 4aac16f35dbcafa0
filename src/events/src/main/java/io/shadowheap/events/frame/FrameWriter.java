package io.shadowheap.events.frame;

import io.shadowheap.events.BadEventException;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Consumer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/** Packs one run's events into frames, and hands each on when it is full or flushed. Not thread-safe. */
public final class FrameWriter implements EventSink {
    /** With the longest slots event on top, a frame still fits Kafka's default limit of 1 MB a record. */
    private static final int FULL_RAW_BYTES = 256 << 10;

    private static final int MAX_RECORD_EVENT_BYTES = 700 << 10;

    // Plain Java, since the agent must load no native code into its host.
    private final LZ4Compressor compressor = LZ4Factory.safeInstance().fastCompressor();
    private final UUID runId;
    private final Consumer<byte[]> frames;
    private final ByteOutput out = new ByteOutput();
    private byte[] packed = new byte[0];
    private long sequence;
    private int events;
    private long lastId;
    private long lastSampleId;
    private long nextAddress;

    public FrameWriter(UUID runId, Consumer<byte[]> frames) {
        this.runId = runId;
        this.frames = frames;
    }

    /** Ends the current frame, if it has any event. */
    public void flush() {
        if (events == 0) {
            return;
        }
        int room = FrameHeader.BYTES + compressor.maxCompressedLength(out.size());
        if (packed.length < room) {
            packed = new byte[room];
        }
        int length = compressor.compress(out.array(), 0, out.size(), packed, FrameHeader.BYTES);
        byte[] frame = Arrays.copyOf(packed, FrameHeader.BYTES + length);
        new FrameHeader(runId, sequence++, events, out.size()).writeTo(frame);
        out.truncate(0);
        events = 0;
        lastId = 0;
        lastSampleId = 0;
        nextAddress = 0;
        frames.accept(frame);
    }

    @Override
    public void clock(long micros) {
        out.unsigned(Opcode.CLOCK);
        out.unsigned(micros);
        written();
    }

    @Override
    public void allocated(long id, int classId, int siteId, long bytes, int slotCount) {
        newObject(Opcode.ALLOCATED, id, classId, bytes, slotCount);
        out.unsigned(siteId);
        written();
    }

    @Override
    public void found(long id, int classId, long bytes, int slotCount) {
        newObject(Opcode.FOUND, id, classId, bytes, slotCount);
        written();
    }

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        newObject(Opcode.PLACED, id, classId, bytes, slotCount);
        out.signed(address - nextAddress);
        nextAddress = address + bytes;
        written();
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        object(Opcode.STORED, holderId);
        out.unsigned(slot);
        target(targetId, holderId);
        written();
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        if (count > MAX_SLOTS_PER_EVENT) {
            throw new BadEventException(count + " slots in one event; the limit is " + MAX_SLOTS_PER_EVENT);
        }
        object(Opcode.SLOTS, holderId);
        out.unsigned(firstSlot);
        out.unsigned(count);
        long near = holderId;
        for (int i = 0; i < count; i++) {
            target(targets[i], near);
            near = targets[i] == NULL ? near : targets[i];
        }
        written();
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        object(Opcode.ROOT, targetId);
        out.signed(rootId);
        out.unsigned(kind.ordinal());
        out.unsigned(threadId);
        out.signed(frame);
        written();
    }

    @Override
    public void forgotten(long id) {
        object(Opcode.FORGOTTEN, id);
        written();
    }

    @Override
    public void softIdle(long referenceId, long idleMillis) {
        object(Opcode.SOFT_IDLE, referenceId);
        out.unsigned(idleMillis);
        written();
    }

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        sample(Opcode.SAMPLED, sampleId);
        allocation(classId, siteId, weightBytes);
    }

    @Override
    public void sampleDied(long sampleId) {
        sample(Opcode.SAMPLE_DIED, sampleId);
        written();
    }

    @Override
    public void sampleLost(long sampleId) {
        sample(Opcode.SAMPLE_LOST, sampleId);
        written();
    }

    @Override
    public void sampleFound(long sampleId, long objectId) {
        sample(Opcode.SAMPLE_FOUND, sampleId);
        out.unsigned(objectId);
        written();
    }

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {
        out.unsigned(Opcode.ALLOCATION_SEEN);
        allocation(classId, siteId, weightBytes);
    }

    @Override
    public void event(Event event) {
        int start = out.size();
        RecordCodecs.write(out, event);
        int length = out.size() - start;
        if (length > MAX_RECORD_EVENT_BYTES) {
            out.truncate(start);
            throw new BadEventException("a " + event.getClass().getSimpleName() + " event takes " + length
                    + " bytes; the limit is " + MAX_RECORD_EVENT_BYTES);
        }
        written();
    }

    private void newObject(int opcode, long id, int classId, long bytes, int slotCount) {
        object(opcode, id);
        out.unsigned(classId);
        out.unsigned(bytes);
        out.unsigned(slotCount);
    }

    private void object(int opcode, long id) {
        out.unsigned(opcode);
        out.signed(id - lastId);
        lastId = id;
    }

    private void target(long targetId, long near) {
        out.unsigned(targetId == NULL ? 0 : ByteOutput.zigzag(targetId - near) + 1);
    }

    private void sample(int opcode, long sampleId) {
        out.unsigned(opcode);
        out.signed(sampleId - lastSampleId);
        lastSampleId = sampleId;
    }

    private void allocation(int classId, int siteId, long weightBytes) {
        out.unsigned(classId);
        out.unsigned(siteId);
        out.unsigned(weightBytes);
        written();
    }

    private void written() {
        events++;
        if (out.size() >= FULL_RAW_BYTES) {
            flush();
        }
    }
}
