package io.shadowheap.agent.hooks;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Finds the instructions of a method that leave a new, initialised object on top of the stack. */
final class AllocationFinder {
    enum Yield {
        INSTANCE,
        ARRAY,
        /** An array that the verifier knows only as an {@code Object}. */
        UNTYPED_ARRAY
    }

    record Allocation(AbstractInsnNode last, Yield yields) {}

    /** The value of one {@code new} instruction. */
    private static final class Fresh extends BasicValue {
        private final AbstractInsnNode instruction;

        Fresh(TypeInsnNode instruction) {
            super(Type.getObjectType(instruction.desc));
            this.instruction = instruction;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Fresh fresh && fresh.instruction == instruction;
        }

        @Override
        public int hashCode() {
            return getType().hashCode();
        }
    }

    private static final class FreshTracker extends BasicInterpreter {
        FreshTracker() {
            super(ASM9);
        }

        @Override
        public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
            return instruction.getOpcode() == NEW
                    ? new Fresh((TypeInsnNode) instruction)
                    : super.newOperation(instruction);
        }

        @Override
        public BasicValue merge(BasicValue a, BasicValue b) {
            return a.equals(b) && b.equals(a) ? a : BasicValue.UNINITIALIZED_VALUE;
        }
    }

    private AllocationFinder() {}

    static List<Allocation> in(String owner, MethodNode method, boolean jdk) {
        List<Allocation> allocations = new ArrayList<>();
        @Nullable Frame<BasicValue> @Nullable [] frames = null;
        int index = 0;
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext(), index++) {
            Yield yields = yieldOf(at, jdk);
            if (yields != null) {
                allocations.add(new Allocation(at, yields));
            } else if (at instanceof MethodInsnNode call && isConstruction(call, jdk) && hasNew(method)) {
                frames = frames == null ? analyse(owner, method) : frames;
                if (leavesObject(frames[index], call)) {
                    allocations.add(new Allocation(at, Yield.INSTANCE));
                }
            }
        }
        return allocations;
    }

    /** Whether the JIT replaces the method by an allocation of its own, so that hooks belong at its callers. */
    static boolean isIntrinsic(String owner, String name, String descriptor) {
        return switch (owner) {
            case "java/util/Arrays" -> name.startsWith("copyOf") && descriptor.contains("Ljava/lang/Class;");
            case "java/lang/StringUTF16" -> name.equals("toBytes") && descriptor.equals("([CII)[B");
            default -> false;
        };
    }

    private static @Nullable Yield yieldOf(AbstractInsnNode instruction, boolean jdk) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY || opcode == Opcodes.MULTIANEWARRAY) {
            return Yield.ARRAY;
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            // A lambda's class is hidden from transformers. One that captures nothing is made only once.
            boolean captures = dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                    && !dynamic.desc.startsWith("()");
            return captures && !jdk ? Yield.INSTANCE : null;
        }
        if (!(instruction instanceof MethodInsnNode call)) {
            return null;
        }
        if (call.name.equals("clone") && call.desc.equals("()Ljava/lang/Object;")) {
            if (call.owner.startsWith("[")) {
                return Yield.UNTYPED_ARRAY;
            }
            // Old compilers name Object here even where a class between overrides it, and may return null.
            return opcode == Opcodes.INVOKESPECIAL && call.owner.equals("java/lang/Object") ? Yield.INSTANCE : null;
        }
        return switch (call.owner) {
            case "java/lang/reflect/Array" -> call.name.equals("newInstance") ? Yield.UNTYPED_ARRAY : null;
            case "java/lang/reflect/Constructor" -> call.name.equals("newInstance") ? Yield.INSTANCE : null;
            case "jdk/internal/misc/Unsafe" ->
                call.name.equals("allocateUninitializedArray") ? Yield.UNTYPED_ARRAY : null;
            default -> isIntrinsic(call.owner, call.name, call.desc) ? Yield.ARRAY : null;
        };
    }

    /** Leaves out objects that are made to be dropped, and that the JIT is good at never allocating. */
    private static boolean isConstruction(MethodInsnNode call, boolean jdk) {
        String type = call.owner;
        return call.name.equals("<init>")
                && !type.equals("java/lang/StringBuilder")
                && !(jdk && (type.endsWith("Itr") || type.endsWith("terator") || type.endsWith("Exception")));
    }

    private static boolean hasNew(MethodNode method) {
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
            if (at.getOpcode() == Opcodes.NEW) {
                return true;
            }
        }
        return false;
    }

    /** Compilers other than javac do not always keep the object under its constructor's arguments. */
    private static boolean leavesObject(@Nullable Frame<BasicValue> before, MethodInsnNode constructor) {
        if (before == null) {
            return false;
        }
        int receiver = before.getStackSize() - 1 - Type.getArgumentCount(constructor.desc);
        return receiver > 0
                && before.getStack(receiver) instanceof Fresh fresh
                && fresh.equals(before.getStack(receiver - 1));
    }

    private static @Nullable Frame<BasicValue>[] analyse(String owner, MethodNode method) {
        try {
            return new Analyzer<>(new FreshTracker()).analyze(owner, method);
        } catch (AnalyzerException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
