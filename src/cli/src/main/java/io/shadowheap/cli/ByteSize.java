package io.shadowheap.cli;

import io.shadowheap.engine.report.Wording;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Sizes as users write and read them. As in the JVM's flags and logs, a kilobyte is 1,024 bytes. */
final class ByteSize implements ITypeConverter<Long> {
    private static final String UNITS = "KMGT";
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([KMGT])(?:I?B)?|B)?", Pattern.CASE_INSENSITIVE);

    @Override
    public Long convert(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            throw new TypeConversionException("'" + text + "' is not a size, such as 512k, 4m or 2g");
        }
        int power = size.group(2) == null ? 0 : 1 + UNITS.indexOf(size.group(2).toUpperCase(Locale.ROOT));
        return Math.round(Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
    }

    static String text(long bytes) {
        return Wording.bytes(bytes);
    }
}
