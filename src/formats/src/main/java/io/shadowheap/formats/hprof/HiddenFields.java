package io.shadowheap.formats.hprof;

import static io.shadowheap.formats.hprof.ValueType.BYTE;
import static io.shadowheap.formats.hprof.ValueType.INT;
import static io.shadowheap.formats.hprof.ValueType.LONG;
import static io.shadowheap.formats.hprof.ValueType.REFERENCE;
import static io.shadowheap.formats.hprof.ValueType.SHORT;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What takes room in a few of the JDK's classes but is not in a dump: fields that HotSpot adds for itself, and the
 * padding of {@code @Contended}. A dump has no version, so the classes' own fields tell the releases apart.
 */
final class HiddenFields {
    private static final String CONCURRENT = "java.util.concurrent.";

    private final ValueType pointer;
    private final boolean hasModules;
    private final boolean hasVirtualThreads;

    HiddenFields(DumpClasses classes, int wordBytes) {
        pointer = wordBytes == 8 ? LONG : INT;
        hasModules = classes.find(0, "java.lang.Module") != null;
        hasVirtualThreads = declares(classes, "java.lang.Thread", "holder");
    }

    static boolean declares(DumpClasses classes, String bootClass, String field) {
        DumpClass type = classes.find(0, bootClass);
        return type != null && type.record != null && type.record.declares(field);
    }

    /** Adds all of the class's own fields, declared or not. */
    void pack(DumpClass type, FieldPacking packing) {
        ClassRecord record = type.record;
        if (record == null) {
            return;
        }
        String name = record.loaderAddress() == 0 ? type.name : "";
        Set<String> apart = paddedFields(name, record);
        List<ValueType> plain = new ArrayList<>(injected(name, record));
        List<ValueType> padded = new ArrayList<>();
        record.fields().forEach(field -> (apart.contains(field.name()) ? padded : plain).add(field.type()));
        if (isPaddedAsAWhole(name, record)) {
            packing.startPaddedGroup();
        }
        packing.add(plain);
        if (!padded.isEmpty()) {
            packing.startPaddedGroup();
            packing.add(padded);
        }
    }

    private List<ValueType> injected(String name, ClassRecord record) {
        return switch (name) {
            case "java.lang.Class" -> ofClass(record);
            case "java.lang.ClassLoader", "java.lang.Module", "java.lang.invoke.MemberName" -> List.of(pointer);
            case "java.lang.invoke.ResolvedMethodName" ->
                record.declares("vmholder") ? List.of(pointer) : List.of(pointer, REFERENCE);
            case "java.lang.invoke.MethodHandleNatives$CallSiteContext" -> List.of(pointer, LONG);
            case "java.lang.invoke.CallSite" ->
                hasVirtualThreads && !record.declares("context") ? List.of(pointer, LONG) : List.of();
            case "java.lang.StackFrameInfo" -> List.of(SHORT);
            case "java.lang.InternalError" -> List.of(BYTE);
            case "java.lang.Thread" -> hasVirtualThreads ? List.of(pointer, INT, SHORT, BYTE) : List.of();
            case "java.lang.VirtualThread" -> record.declares("onWaitingList") ? List.of(pointer) : List.of();
            case "jdk.internal.vm.StackChunk" -> List.of(pointer, INT, BYTE, BYTE, REFERENCE);
            default -> List.of();
        };
    }

    /** Two pointers into metaspace, two sizes, two references, and one more until JDK 25 came to declare it. */
    private List<ValueType> ofClass(ClassRecord record) {
        List<ValueType> fields = new ArrayList<>(List.of(pointer, pointer, INT, INT, REFERENCE, REFERENCE));
        if (!record.declares("protectionDomain")) {
            fields.add(REFERENCE);
        }
        return fields;
    }

    private boolean isPaddedAsAWhole(String name, ClassRecord record) {
        return switch (name) {
            case CONCURRENT + "ConcurrentHashMap$CounterCell",
                    CONCURRENT + "atomic.Striped64$Cell",
                    CONCURRENT + "SubmissionPublisher$BufferedSubscription",
                    CONCURRENT + "Exchanger$Slot" -> true;
            case CONCURRENT + "Exchanger$Node" -> record.declares("bound");
            case CONCURRENT + "ForkJoinPool", CONCURRENT + "ForkJoinPool$WorkQueue" -> !hasModules;
            default -> false;
        };
    }

    private Set<String> paddedFields(String name, ClassRecord record) {
        return switch (name) {
            case "java.lang.Thread" ->
                hasVirtualThreads
                        ? Set.of()
                        : Set.of("threadLocalRandomSeed", "threadLocalRandomProbe", "threadLocalRandomSecondarySeed");
            case CONCURRENT + "SubmissionPublisher$BufferedSubscription" -> Set.of("demand", "waiting");
            case CONCURRENT + "ForkJoinPool" -> hasModules ? Set.of("ctl", "parallelism") : Set.of();
            case CONCURRENT + "ForkJoinPool$WorkQueue" ->
                !hasModules
                        ? Set.of()
                        : record.declares("parking")
                                ? Set.of("top", "phase", "stackPred", "source", "nsteals", "parking")
                                : Set.of("top", "source", "nsteals");
            default -> Set.of();
        };
    }
}
