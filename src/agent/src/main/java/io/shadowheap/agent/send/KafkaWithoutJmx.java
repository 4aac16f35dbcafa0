package io.shadowheap.agent.send;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import jdk.internal.misc.Unsafe;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Every Kafka client registers an MBean, and no setting stops it. That would start the platform's MBean server and with
 * it {@code java.util.logging}, before an application such as Quarkus or WildFly has named its own log manager. So our
 * copy of the class that does it is loaded with those methods emptied.
 */
final class KafkaWithoutJmx {
    private static final String REGISTRAR = "org/apache/kafka/common/utils/AppInfoParser";
    private static boolean loaded;

    private KafkaWithoutJmx() {}

    /** Call before making a client. */
    static synchronized void load() {
        if (loaded) {
            return;
        }
        ClassLoader loader = KafkaWithoutJmx.class.getClassLoader();
        var registrar = new ClassNode();
        try (InputStream in = loader.getResourceAsStream(REGISTRAR + ".class")) {
            new ClassReader(in).accept(registrar, ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (MethodNode method : registrar.methods) {
            if (method.name.endsWith("registerAppInfo")) {
                method.tryCatchBlocks.clear();
                method.instructions.clear();
                method.instructions.add(new InsnNode(Opcodes.RETURN));
            }
        }
        var writer = new ClassWriter(0);
        registrar.accept(writer);
        byte[] bytes = writer.toByteArray();
        Unsafe.getUnsafe().defineClass(REGISTRAR.replace('/', '.'), bytes, 0, bytes.length, loader, null);
        loaded = true;
    }
}
