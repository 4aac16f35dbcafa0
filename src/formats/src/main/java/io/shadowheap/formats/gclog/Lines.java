package io.shadowheap.formats.gclog;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits text into lines in bounded memory. Of a huge line, which is not the JVM's, only the end is kept. */
final class Lines implements AutoCloseable {
    private static final int KEPT_OF_HUGE_LINE = 1 << 10;

    private final Reader text;
    private final char[] buffer = new char[1 << 16];
    private int start;
    private int limit;
    private long number;
    private boolean afterReturn;

    Lines(Reader text) {
        this.text = text;
    }

    /** The next line that is not empty, or null. */
    @Nullable
    String next() throws IOException {
        int end = start;
        while (true) {
            while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
                end++;
            }
            if (end == limit) {
                end = refill();
                if (end < limit) {
                    continue;
                }
                if (start == limit) {
                    return null;
                }
            }
            int from = start;
            start = Math.min(limit, end + 1);
            number += afterReturn && end == from && buffer[end] == '\n' ? 0 : 1;
            afterReturn = end < limit && buffer[end] == '\r';
            if (end > from) {
                // A log that was pasted from a web page has its spaces unbreakable.
                return new String(buffer, from, end - from).replace('\u00a0', ' ');
            }
            end = start;
        }
    }

    /** That of the line last returned, from 1. */
    long number() {
        return number;
    }

    /** Returns where the new text starts. */
    private int refill() throws IOException {
        int kept = limit - start == buffer.length ? KEPT_OF_HUGE_LINE : limit - start;
        System.arraycopy(buffer, limit - kept, buffer, 0, kept);
        start = 0;
        limit = kept + Math.max(0, text.read(buffer, kept, buffer.length - kept));
        return kept;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
