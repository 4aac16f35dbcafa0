package io.shadowheap.agent.hooks;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.ObjLongConsumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The controls of the hooks, which outlive a session. A site here is a hash of a place in the bytecode, so there is no
 * table of sites to grow or to pin classes; places that share a hash only share a rate.
 *
 * <p>Its tables are read and written without locks. A lost update changes when the next sample falls, and nothing else.
 */
public final class Hooks {
    public static final String CLASS_NAME = "java.lang.ShadowheapHooks";
    public static final int SITES = 1 << 16;

    /** An allocation counts as this many units, plus one for each element if it is an array. */
    public static final int HEADER_UNITS = 32;

    /** At rarity r, a site is sampled once in {@code FIRST_INTERVAL_UNITS << r} units, on average. */
    public static final int FIRST_INTERVAL_UNITS = 256;

    public static final int MAX_RARITY = 22;

    /** The gate is meant to be open for one part in 2 to the power of this. */
    public static final int GATE_HALVINGS = 4;

    static final byte GATED_RARITY = 7;

    /** A longer array is so likely to be sampled that the gate would only make estimates rougher. */
    static final int UNGATED_LENGTH = 1024;

    static final int SITE_MASK = SITES - 1;
    static final int STRIPES = 1024;
    static final int STRIPE_LONGS = 8;
    static final int UNIT_SHIFT = MAX_RARITY;

    static final long MEAN_COUNTDOWN = (long) FIRST_INTERVAL_UNITS << UNIT_SHIFT;

    /** 48 KiB. */
    private static final int SAMPLE_STACK_SLOTS = 6144;

    private static final MethodHandle ON = MethodHandles.dropReturn(MethodHandles.zero(int.class));
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

    private static volatile @Nullable Hooks instance;

    private final Class<?> hookClass = define();
    private final long[] countdowns = (long[]) read(hookClass, "COUNTDOWNS");
    private final byte[] rarities = (byte[]) read(hookClass, "RARITIES");
    private final byte[] gate = (byte[]) read(hookClass, "GATE");
    private final @Nullable MutableCallSite[] switches = (MutableCallSite[]) read(hookClass, "SWITCHES");
    private final MethodHandle off = (MethodHandle) read(hookClass, "OFF");
    private final AtomicIntegerArray busyStripes = new AtomicIntegerArray(STRIPES);
    private @Nullable HookTransformer transformer;

    private Hooks() {}

    /** Hooks the classes that are loaded, and those to come. */
    public static synchronized Hooks install(Instrumentation instrumentation) {
        Hooks hooks = instance == null ? new Hooks() : instance;
        instance = hooks;
        Arrays.fill(hooks.rarities, (byte) 0);
        hooks.switchAll(true);
        if (hooks.transformer == null) {
            hooks.transformer = HookTransformer.install(instrumentation);
        }
        return hooks;
    }

    /** Restores the classes, if any were hooked. Interfaces, and those with a running method, keep hooks that count nothing. */
    public static synchronized void remove() {
        Hooks hooks = instance;
        if (hooks != null && hooks.transformer != null) {
            hooks.sampleInto(null);
            hooks.transformer.remove();
            hooks.transformer = null;
            hooks.switchAll(false);
            Arrays.fill(hooks.rarities, Byte.MAX_VALUE);
        }
    }

    /** The sampler gets each sampled object, with its length in the high half of the number and its site in the low. */
    public void sampleInto(@Nullable ObjLongConsumer<Object> sampler) {
        try {
            field(hookClass, "sampler").set(null, sampler);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        Arrays.fill(countdowns, MEAN_COUNTDOWN);
    }

    /** The class that hooked code calls, once there is one. */
    public static @Nullable Class<?> definedClass() {
        Hooks hooks = instance;
        return hooks == null ? null : hooks.hookClass;
    }

    public static long currentThreadId() {
        return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    }

    /** Returns false if the thread, or one that shares its countdown, is taking a sample already. */
    public boolean enter(long threadId) {
        return busyStripes.compareAndSet(stripe(threadId), 0, 1);
    }

    /** Starts the next countdown. Its length is exponential, so that each allocation's chance is independent. */
    public void leave(long threadId) {
        int stripe = stripe(threadId);
        // Mixed from the time, since the thread's own random generator belongs to the application.
        long state = countdowns[stripe * STRIPE_LONGS] ^ System.nanoTime();
        state = (state ^ state >>> 30) * 0xBF58476D1CE4E5B9L;
        state = (state ^ state >>> 27) * 0x94D049BB133111EBL;
        double uniform = ((state >>> 11) + 1) * 0x1p-53;
        countdowns[stripe * STRIPE_LONGS] = (long) (-Math.log(uniform) * MEAN_COUNTDOWN);
        busyStripes.set(stripe, 0);
    }

    /**
     * The chance that an allocation of this length is sampled.
     *
     * @param openShare of all allocations, those that find the gate open
     */
    public static double chance(int length, int rarity, double openShare) {
        boolean gated = rarity >= GATED_RARITY && length < UNGATED_LENGTH;
        long interval = (long) FIRST_INTERVAL_UNITS << (gated ? rarity - GATE_HALVINGS : rarity);
        return -Math.expm1(-(length + (double) HEADER_UNITS) / interval) * (gated ? openShare : 1);
    }

    public void setGate(boolean open) {
        gate[0] = open ? Byte.MAX_VALUE : GATED_RARITY;
    }

    public int rarity(int site) {
        return rarities[site];
    }

    public void setRarity(int site, int rarity) {
        rarities[site] = (byte) Math.max(0, Math.min(rarity, MAX_RARITY));
    }

    /** Must come before the JIT compiles the site, or switching it off will leave a test in the code. */
    public void prepareSwitch(int site) {
        if (switches[site] == null) {
            synchronized (switches) {
                if (switches[site] == null) {
                    switches[site] = new MutableCallSite(ON);
                }
            }
        }
    }

    public void setHooked(int site, boolean hooked) {
        prepareSwitch(site);
        MutableCallSite onOff = Objects.requireNonNull(switches[site]);
        if ((onOff.getTarget() != off) != hooked) {
            onOff.setTarget(hooked ? ON : off);
        }
    }

    private void switchAll(boolean hooked) {
        for (int site = 0; site < SITES; site++) {
            if (switches[site] != null) {
                setHooked(site, hooked);
            }
        }
    }

    private static int stripe(long threadId) {
        return (int) threadId & (STRIPES - 1);
    }

    private static Class<?> define() {
        String template = "io/shadowheap/agent/hooks/HookTemplate";
        try (InputStream in = Hooks.class.getResourceAsStream("/" + template + ".class")) {
            var copy = new ClassNode();
            var rename = new SimpleRemapper(Opcodes.ASM9, template, CLASS_NAME.replace('.', '/'));
            new ClassReader(in).accept(new ClassRemapper(copy, rename), 0);
            for (MethodNode method : copy.methods) {
                if (method.name.equals("demandStack")) {
                    method.maxLocals = SAMPLE_STACK_SLOTS;
                }
            }
            var writer = new ClassWriter(0);
            copy.accept(writer);
            byte[] bytes = writer.toByteArray();
            return UNSAFE.defineClass(CLASS_NAME, bytes, 0, bytes.length, null, null);
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object read(Class<?> hookClass, String name) {
        try {
            return field(hookClass, name).get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field field(Class<?> hookClass, String name) throws NoSuchFieldException {
        Field field = hookClass.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
