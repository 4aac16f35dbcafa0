package io.shadowheap.service.imports;

/** The service could not make a run of the frames, and has kept nothing of them. The message names the cause. */
public final class RefusedRunException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedRunException(String message) {
        super(message);
    }
}
