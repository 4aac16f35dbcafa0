package io.shadowheap.events;

/**
 * A place in the code.
 *
 * @param line 0 if unknown
 */
public record StackFrame(String className, String method, int line) {

    /** As in {@code com.acme.Login.open:42}. */
    public String label() {
        return className + "." + method + (line > 0 ? ":" + line : "");
    }
}
