package io.shadowheap.formats;

/** A file cannot be read as a run. The message is one line for users, with the file and the cause. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message.replaceAll("\\p{Cntrl}+", " "));
    }
}
