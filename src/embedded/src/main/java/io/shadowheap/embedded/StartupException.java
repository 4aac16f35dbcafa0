package io.shadowheap.embedded;

/** A server cannot start. The message names the cause in one line, for users. */
public final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StartupException(String message) {
        super(message);
    }
}
