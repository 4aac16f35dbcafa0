package io.shadowheap.cli;

import io.shadowheap.engine.report.Wording;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Sizes as users write and read them. As in the JVM's flags and logs, a kilobyte is 1,024 bytes. */
final class ByteSize implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        try {
            return Wording.parseBytes(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    static String text(long bytes) {
        return Wording.bytes(bytes);
    }
}
