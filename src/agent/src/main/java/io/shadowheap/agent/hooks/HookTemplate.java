package io.shadowheap.agent.hooks;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.function.ObjLongConsumer;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * What hooked code calls. It is never loaded under this name: {@link Hooks} defines a copy in {@code java.lang}, which
 * every loader and module can see, and where the JIT honours these annotations. So it may name nothing of ours but
 * constants.
 */
public final class HookTemplate {
    /*
     * Each allocation takes a cost off its thread's countdown, and the one that reaches zero is sampled. The cost is the
     * allocation's size in rough units, halved once for each step of its site's rarity.
     *
     * Even counting costs too much where an application does little but allocate. So the small objects of sites that are
     * rarely sampled count only while a gate is open, and then for that much more. What is inlined is one comparison.
     *
     * A site is switched off through a call site, whose target the JIT treats as a constant: it recompiles the methods
     * that depend on it, the hook folds away, and escape analysis works again. Retransforming the class would do that
     * too, but a method that is running at the time would stay in the interpreter for good.
     */
    static final long[] COUNTDOWNS = new long[Hooks.STRIPES * Hooks.STRIPE_LONGS];
    static final byte[] RARITIES = new byte[Hooks.SITES];

    /** Holds the rarity from which sites do not count just now. */
    static final byte[] GATE = {Hooks.GATED_RARITY};

    static final MethodHandle OFF = MethodHandles.zero(void.class);

    @Stable
    static final @Nullable MutableCallSite[] SWITCHES = new MutableCallSite[Hooks.SITES];

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

    static volatile @Nullable ObjLongConsumer<Object> sampler;

    private HookTemplate() {}

    @ForceInline
    public static void instance(Object object, int site) {
        if (isOn(site) && RARITIES[site & Hooks.SITE_MASK] < GATE[0]) {
            count(object, 0, site);
        }
    }

    @ForceInline
    public static void array(Object object, int length, int site) {
        if (isOn(site) && (RARITIES[site & Hooks.SITE_MASK] < GATE[0] || length >= Hooks.UNGATED_LENGTH)) {
            count(object, length, site);
        }
    }

    @ForceInline
    private static boolean isOn(int site) {
        MutableCallSite onOff = SWITCHES[site & Hooks.SITE_MASK];
        return onOff == null || onOff.getTarget() != OFF;
    }

    @DontInline
    private static void count(Object object, int length, int site) {
        int index = site & Hooks.SITE_MASK;
        int rarity = RARITIES[index];
        int halvings =
                rarity >= Hooks.GATED_RARITY && length < Hooks.UNGATED_LENGTH ? rarity - Hooks.GATE_HALVINGS : rarity;
        int stripe =
                ((int) UNSAFE.getLong(Thread.currentThread(), THREAD_ID) & (Hooks.STRIPES - 1)) * Hooks.STRIPE_LONGS;
        long cost = ((length + (long) Hooks.HEADER_UNITS) << Hooks.UNIT_SHIFT) >>> halvings;
        if ((COUNTDOWNS[stripe] -= cost) < 0) {
            sample(object, (long) length << Integer.SIZE | index, stripe);
        }
    }

    @DontInline
    private static void sample(Object object, long lengthAndSite, int stripe) {
        ObjLongConsumer<Object> current = sampler;
        if (current == null) {
            COUNTDOWNS[stripe] = Long.MAX_VALUE;
            return;
        }
        try {
            demandStack();
            current.accept(object, lengthAndSite);
        } catch (StackOverflowError | OutOfMemoryError ignored) {
            // The application may have room enough for its own next step.
            COUNTDOWNS[stripe] = Hooks.MEAN_COUNTDOWN;
        }
    }

    /**
     * Overflows unless the stack has room for a sample. The JDK code that one runs may load and initialize classes, and a
     * class that overflows while it does so is lost to the application too. {@link Hooks} widens this method's frame; compiled
     * code checks for the same room as the interpreter would need, if it makes a call.
     */
    @DontInline
    private static void demandStack() {
        doNothing();
    }

    @DontInline
    private static void doNothing() {}
}
