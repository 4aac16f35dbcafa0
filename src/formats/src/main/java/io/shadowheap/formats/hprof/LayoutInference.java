package io.shadowheap.formats.hprof;

import io.shadowheap.formats.hprof.ObjectLayout.Settings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the layout of a dump's objects. The JDK keeps it in the constants of its {@code Unsafe} class; where those are
 * missing, the layout is the one under which most objects end exactly where the next begins.
 */
final class LayoutInference {
    private static final int SAMPLED_PAGES = 16;

    /** @param idsAreAddresses false for the old profiling agent's dumps, which number their objects */
    record Fit(ObjectLayout layout, int touching, boolean idsAreAddresses) {}

    private LayoutInference() {}

    static Fit of(Census census) {
        return candidates(census)
                .map(settings -> fit(new ObjectLayout(settings, census.classes), census))
                .max(Comparator.comparingInt(fit -> fit.idsAreAddresses ? fit.touching : -1))
                .orElseThrow();
    }

    /** The likeliest first. */
    private static Stream<Settings> candidates(Census census) {
        int word = census.idBytes;
        int alignment = Math.max(8, census.index.alignment());
        boolean modern = HiddenFields.declares(census.classes, "java.lang.Class", "classData");
        Map<String, Long> constants = unsafeConstants(census.classes);
        int reference = constants.getOrDefault("ARRAY_OBJECT_INDEX_SCALE", 0L).intValue();
        int arrayBase = constants.getOrDefault("ARRAY_INT_BASE_OFFSET", 0L).intValue();
        if ((reference == 4 || reference == 8) && List.of(12, 16, 20, 24).contains(arrayBase)) {
            return Stream.of(new Settings(Math.min(16, arrayBase - 4), reference, arrayBase, word, alignment, modern));
        }
        if (word == 4) {
            return Stream.of(new Settings(8, 4, 12, word, alignment, modern));
        }
        return Stream.of(
                new Settings(12, 4, 16, word, alignment, modern),
                new Settings(12, 8, 16, word, alignment, modern),
                new Settings(16, 8, 24, word, alignment, modern),
                new Settings(8, 4, 12, word, alignment, modern),
                new Settings(8, 8, 12, word, alignment, modern));
    }

    private static Map<String, Long> unsafeConstants(DumpClasses classes) {
        Map<String, Long> constants = new HashMap<>();
        for (String name : List.of("sun.misc.Unsafe", "jdk.internal.misc.Unsafe")) {
            DumpClass unsafe = classes.find(0, name);
            if (unsafe != null && unsafe.record != null) {
                unsafe.record.statics().forEach(constant -> constants.put(constant.name(), constant.value()));
            }
        }
        return constants;
    }

    private static Fit fit(ObjectLayout layout, Census census) {
        long[] bytesByShape = census.shapes.stream().mapToLong(layout::bytes).toArray();
        List<Page> pages = census.index.pages();
        int pairs = 0;
        int touching = 0;
        int overlapping = 0;
        for (int number = 0; number < pages.size(); number += 1 + pages.size() / SAMPLED_PAGES) {
            Page page = pages.get(number);
            for (int i = 1; i < Math.min(page.count(), 2000); i++) {
                // A mirror's size is less sure than any other.
                if (census.shapes.get(page.shapeIndex(i - 1)).form != Shape.Form.MIRROR) {
                    long spare = page.address(i) - page.address(i - 1) - bytesByShape[page.shapeIndex(i - 1)];
                    pairs++;
                    touching += spare == 0 ? 1 : 0;
                    overlapping += spare < 0 ? 1 : 0;
                }
            }
        }
        return new Fit(layout, touching, census.index.alignment() >= 8 && overlapping <= pairs / 10);
    }
}
