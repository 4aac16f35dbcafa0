package io.shadowheap.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/** Valid class files that today's javac would not write. Each is a {@code Callable}. */
final class OddClasses implements Opcodes {
    private static final String LIST = "java/util/ArrayList";

    private OddClasses() {}

    /** Writes them, the other applications, and a module descriptor that matters only on the module path. */
    static Path writeApplication(Path directory) throws IOException {
        Path hosted = Files.createDirectories(directory.resolve("hosted"));
        try (var classes = Files.list(Host.APPLICATIONS.resolve("hosted"))) {
            for (Path file : classes.toList()) {
                Files.copy(file, hosted.resolve(file.getFileName()));
            }
        }
        Files.write(hosted.resolve("Ancient.class"), callable("Ancient", V1_5, OddClasses::withSubroutine));
        Files.write(hosted.resolve("Huge.class"), callable("Huge", V17, OddClasses::justUnder64KiB));
        Files.write(hosted.resolve("Juggler.class"), callable("Juggler", V17, OddClasses::constructingFromVariables));
        var module = new ClassWriter(0);
        module.visit(V17, ACC_MODULE, "module-info", null, null, null);
        ModuleVisitor descriptor = module.visitModule("hosted", 0, null);
        descriptor.visitRequire("java.base", ACC_MANDATED, null);
        Files.write(directory.resolve("module-info.class"), module.toByteArray());
        return directory;
    }

    private static void withSubroutine(MethodVisitor code) {
        var subroutine = new Label();
        code.visitJumpInsn(JSR, subroutine);
        newList(code);
        code.visitInsn(ARETURN);
        code.visitLabel(subroutine);
        code.visitVarInsn(ASTORE, 1);
        newList(code);
        code.visitInsn(POP);
        code.visitVarInsn(RET, 1);
    }

    /** 8190 times 8 bytes, and 8 more, is 65,528. */
    private static void justUnder64KiB(MethodVisitor code) {
        for (int i = 0; i < 8190; i++) {
            newList(code);
            code.visitInsn(POP);
        }
        newList(code);
        code.visitInsn(ARETURN);
    }

    /** The constructor leaves a number on top of the stack, not the object. */
    private static void constructingFromVariables(MethodVisitor code) {
        code.visitInsn(ICONST_1);
        code.visitTypeInsn(NEW, LIST);
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, 1);
        code.visitMethodInsn(INVOKESPECIAL, LIST, "<init>", "()V", false);
        code.visitInsn(POP);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(ARETURN);
    }

    private static void newList(MethodVisitor code) {
        code.visitTypeInsn(NEW, LIST);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, LIST, "<init>", "()V", false);
    }

    private static byte[] callable(String name, int version, Consumer<MethodVisitor> body) {
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {"java/util/concurrent/Callable"};
        writer.visit(version, ACC_PUBLIC | ACC_SUPER, "hosted/" + name, null, "java/lang/Object", interfaces);
        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        MethodVisitor call = writer.visitMethod(ACC_PUBLIC, "call", "()Ljava/lang/Object;", null, null);
        body.accept(call);
        call.visitMaxs(0, 0);
        return writer.toByteArray();
    }
}
