package io.shadowheap.events;

import java.util.Locale;

/** How enum constants are spelled for users: {@code JNI_GLOBAL} is {@code jni-global}. */
public final class Labels {
    private Labels() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
