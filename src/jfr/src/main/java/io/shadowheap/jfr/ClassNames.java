package io.shadowheap.jfr;

import java.util.regex.Pattern;

/** Turns the JVM's spellings of a class into ours, which is that of {@link Class#getTypeName}. */
public final class ClassNames {
    // A hidden class is Name+0xADDRESS inside the JVM, and JFR appends a hash to that.
    private static final Pattern HIDDEN_SUFFIX = Pattern.compile("[+.](0x\\p{XDigit}+)(?:\\.\\d+)?$");

    private ClassNames() {}

    /** Takes {@code java/util/Map$Entry}, {@code [B} or {@code [[Ljava.lang.String;}. */
    public static String of(String jvmName) {
        int dimensions = 0;
        while (dimensions < jvmName.length() && jvmName.charAt(dimensions) == '[') {
            dimensions++;
        }
        String name = (dimensions == 0 ? jvmName : element(jvmName.substring(dimensions))).replace('/', '.');
        if (name.contains("0x")) {
            name = HIDDEN_SUFFIX.matcher(name).replaceFirst("/$1");
        }
        return name + "[]".repeat(dimensions);
    }

    private static String element(String descriptor) {
        return switch (descriptor) {
            case "Z" -> "boolean";
            case "C" -> "char";
            case "F" -> "float";
            case "D" -> "double";
            case "B" -> "byte";
            case "S" -> "short";
            case "I" -> "int";
            case "J" -> "long";
            default ->
                descriptor.startsWith("L") && descriptor.endsWith(";")
                        ? descriptor.substring(1, descriptor.length() - 1)
                        : descriptor;
        };
    }
}
