package io.shadowheap.events;

/** An event makes no sense where it stands in its stream. The message names the cause, for users. */
public final class BadEventException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadEventException(String message) {
        super(message);
    }
}
