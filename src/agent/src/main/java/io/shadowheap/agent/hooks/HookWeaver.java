package io.shadowheap.agent.hooks;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Adds a call after each allocation of a class. The added code has no branch and no variable, and leaves the stack as it
 * was, so the class's stack map frames stay true and no other class has to be loaded.
 *
 * <p>It runs inside class loading, so it uses no lambda and no string concatenation, which would load classes.
 */
final class HookWeaver extends ClassVisitor {
    private static final String HOOKS = Hooks.CLASS_NAME.replace('.', '/');
    private static final int MAX_HOOK_BYTES = 11;

    /** HotSpot compiles no longer method. */
    private static final int COMPILED_CODE_BYTES = 8000;

    /** Below this no jump needs widening, which ASM could only do by computing new frames. */
    private static final int SHORT_JUMP_BYTES = Short.MAX_VALUE;

    private final String className;
    private final boolean jdk;
    private boolean changed;

    private HookWeaver(ClassWriter writer, String className, boolean jdk) {
        super(Opcodes.ASM9, writer);
        this.className = className;
        this.jdk = jdk;
    }

    /** Returns null if the class allocates nothing. */
    static byte @Nullable [] weave(byte[] bytes, boolean jdk) {
        var reader = new ClassReader(bytes);
        var writer = new ClassWriter(reader, 0);
        var weaver = new HookWeaver(writer, reader.getClassName(), jdk);
        reader.accept(weaver, 0);
        return weaver.changed ? writer.toByteArray() : null;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
        if (name.equals("<clinit>") || AllocationFinder.isIntrinsic(className, name, descriptor)) {
            return out;
        }
        return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, thrown) {
            @Override
            public void visitEnd() {
                hook(this);
                accept(out);
            }
        };
    }

    private void hook(MethodNode method) {
        List<AllocationFinder.Allocation> allocations = AllocationFinder.in(className, method, jdk);
        if (allocations.isEmpty() || !hasRoom(method, allocations.size() * MAX_HOOK_BYTES)) {
            return;
        }
        int hash = (className.hashCode() * 31 + method.name.hashCode()) * 31 + method.desc.hashCode();
        for (AllocationFinder.Allocation allocation : allocations) {
            hash = hash * 0x9E3779B1 + 0x7F4A7C15;
            AbstractInsnNode last = allocation.last();
            method.instructions.insert(last, call(allocation.yields(), (short) (hash >>> 16)));
        }
        method.maxStack += 3;
        changed = true;
    }

    private static boolean hasRoom(MethodNode method, int addedBytes) {
        var size = new CodeSizeEvaluator(null);
        method.instructions.accept(size);
        int limit = size.getMinSize() <= COMPILED_CODE_BYTES ? COMPILED_CODE_BYTES : SHORT_JUMP_BYTES;
        return size.getMaxSize() + addedBytes <= limit;
    }

    private static InsnList call(AllocationFinder.Yield yields, short site) {
        var code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        boolean array = yields != AllocationFinder.Yield.INSTANCE;
        if (array) {
            code.add(new InsnNode(Opcodes.DUP));
            code.add(
                    yields == AllocationFinder.Yield.ARRAY
                            ? new InsnNode(Opcodes.ARRAYLENGTH)
                            : staticCall("java/lang/reflect/Array", "getLength", "(Ljava/lang/Object;)I"));
        }
        code.add(new IntInsnNode(Opcodes.SIPUSH, site));
        code.add(
                array
                        ? staticCall(HOOKS, "array", "(Ljava/lang/Object;II)V")
                        : staticCall(HOOKS, "instance", "(Ljava/lang/Object;I)V"));
        return code;
    }

    private static MethodInsnNode staticCall(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
    }
}
