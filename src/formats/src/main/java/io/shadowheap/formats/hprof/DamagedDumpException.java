package io.shadowheap.formats.hprof;

import java.io.IOException;

/** A dump cannot be read past some point. The message completes "the dump ...". */
final class DamagedDumpException extends IOException {
    private static final long serialVersionUID = 1;

    DamagedDumpException(String message) {
        super(message);
    }
}
