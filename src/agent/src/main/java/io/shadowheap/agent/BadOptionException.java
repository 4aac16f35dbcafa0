package io.shadowheap.agent;

/** The agent's options are wrong. The message says how to mend them. */
final class BadOptionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadOptionException(String message) {
        super(message);
    }
}
