package io.shadowheap.events;

/** Why the JVM holds an object. A weak root keeps nothing alive, and is cleared when its object dies. */
public enum RootKind {
    THREAD_STACK,
    /** Class loaders and their classes' statics. */
    CLASS_LOADER,
    SYSTEM_CLASS,
    JNI_GLOBAL,
    MONITOR,
    CODE,
    JVMTI,
    MANAGEMENT,
    VM_INTERNAL,
    UNKNOWN,
    JNI_WEAK,
    STRING_TABLE,
    STRING_DEDUP,
    JVMTI_WEAK,
    JFR_WEAK,
    VM_WEAK;

    public boolean isStrong() {
        return compareTo(UNKNOWN) <= 0;
    }
}
