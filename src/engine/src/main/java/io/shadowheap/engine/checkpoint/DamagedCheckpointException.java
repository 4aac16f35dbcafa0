package io.shadowheap.engine.checkpoint;

/** Bytes are not a whole checkpoint that this version can read. The message names the cause. */
public final class DamagedCheckpointException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedCheckpointException(String message) {
        super(message);
    }
}
