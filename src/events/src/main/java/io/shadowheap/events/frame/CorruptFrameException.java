package io.shadowheap.events.frame;

/** Bytes are not a frame that this version can read. The message names the cause, for users. */
public final class CorruptFrameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CorruptFrameException(String message) {
        super(message);
    }

    CorruptFrameException(String message, Throwable cause) {
        super(message, cause);
    }
}
