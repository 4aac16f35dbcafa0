package io.shadowheap.jfr;

import java.util.List;
import java.util.regex.Pattern;

/** Picks the memory and GC flags out of a JVM's arguments. The others can hold secrets, and are never kept. */
public final class MemoryFlags {
    // Only switches and numbers pass: a flag that takes text can name a path or a command.
    private static final Pattern HARMLESS =
            Pattern.compile("-X(?:m[sxn]|ss)\\d+[kKmMgGtT]?|-XX:[+-]\\w+|-XX:\\w+=[\\d.]+[kKmMgGtT]?");
    private static final Pattern ABOUT_MEMORY = Pattern.compile("^-X[ms]|GC|G1|Shenandoah|:[+-]?Z|Heap|RAM|Memory"
            + "|New(?:Size|Ratio)|Survivor|Tenur|Metaspace|Compressed|CompactObject|ObjectAlignment|SoftRef|TLAB|PLAB"
            + "|Pages|PreTouch|StringDedup|RefProc|AdaptiveSize|NUMA|ThreadStackSize|CodeCacheSize|ClassUnloading");

    private MemoryFlags() {}

    public static List<String> among(List<String> jvmArguments) {
        return jvmArguments.stream()
                .filter(HARMLESS.asMatchPredicate().and(ABOUT_MEMORY.asPredicate()))
                .toList();
    }
}
