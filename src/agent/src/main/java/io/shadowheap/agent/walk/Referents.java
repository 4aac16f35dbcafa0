package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.events.ClassDefined;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;

/** Decides, for one walk, what to do about a reference's referent, without reading it. */
final class Referents {
    enum Treatment {
        /** Alive through the reference, for now. */
        FOLLOW,
        /** Cleared, or a soft referent that the JVM's next marking clears unless we read it. */
        GONE,
        WEAK
    }

    private static final long NEXT = UNSAFE.objectFieldOffset(Reference.class, "next");
    private static final long LAST_READ = UNSAFE.objectFieldOffset(SoftReference.class, "timestamp");
    private static final long CLOCK = clockOffset();
    private static final long SOFT_MILLIS_PER_FREE_MIB =
            HostJvm.flag("SoftRefLRUPolicyMSPerMB").orElse(1000);

    private final long maxIdleMillis;

    Referents(long usedAfterCollectionBytes) {
        maxIdleMillis =
                ((Runtime.getRuntime().maxMemory() - usedAfterCollectionBytes) >> 20) * SOFT_MILLIS_PER_FREE_MIB;
    }

    Treatment of(Reference<?> reference, ClassDefined.Kind kind) {
        if (reference.refersTo(null)) {
            return Treatment.GONE;
        }
        if (kind == ClassDefined.Kind.SOFT_REFERENCE) {
            return idleMillis(reference) > maxIdleMillis ? Treatment.GONE : Treatment.FOLLOW;
        }
        boolean awaitsFinalizer =
                kind == ClassDefined.Kind.FINAL_REFERENCE && UNSAFE.getReference(reference, NEXT) != null;
        return awaitsFinalizer ? Treatment.FOLLOW : Treatment.WEAK;
    }

    static long idleMillis(Reference<?> soft) {
        return Math.max(0, UNSAFE.getLong(SoftReference.class, CLOCK) - UNSAFE.getLong(soft, LAST_READ));
    }

    private static long clockOffset() {
        try {
            return UNSAFE.staticFieldOffset(SoftReference.class.getDeclaredField("clock"));
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }
}
