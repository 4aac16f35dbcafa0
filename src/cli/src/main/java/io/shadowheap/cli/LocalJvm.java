package io.shadowheap.cli;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The other JVMs on this machine. */
final class LocalJvm {
    private static final int SIGQUIT = 3;

    private LocalJvm() {}

    /** Those that announce themselves, by process id. */
    static List<VirtualMachineDescriptor> list() {
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw CommandFailure.failed("this Java runtime lacks the module jdk.attach; set JAVA_HOME to a JDK");
        }
        String self = String.valueOf(ProcessHandle.current().pid());
        return VirtualMachine.list().stream()
                .filter(jvm -> !jvm.id().equals(self))
                .sorted(Comparator.comparingLong(jvm -> Long.parseLong(jvm.id())))
                .toList();
    }

    /** Attaching sends SIGQUIT, which ends any process that is not a JVM ready for it. So this makes sure first. */
    static VirtualMachine attach(long pid) {
        if (pid <= 0 || ProcessHandle.of(pid).isEmpty()) {
            throw CommandFailure.badInput("there is no process " + pid);
        }
        boolean listed = list().stream().anyMatch(jvm -> jvm.id().equals(String.valueOf(pid)));
        try {
            if (!(Files.isDirectory(Path.of("/proc/self")) ? awaitsAttach(pid) : listed)) {
                throw CommandFailure.badInput("process " + pid + " is not a JVM that can be attached to");
            }
            return VirtualMachine.attach(String.valueOf(pid));
        } catch (AttachNotSupportedException | IOException e) {
            throw CommandFailure.failed("cannot attach to process " + pid
                    + ", which must belong to this user and allow it: " + CommandFailure.describe(e));
        }
    }

    /** A JVM run with -Xrs does not catch the signal, but then it opens its socket unasked. */
    private static boolean awaitsAttach(long pid) throws IOException {
        Path process = Path.of("/proc", String.valueOf(pid));
        try (Stream<String> maps = Files.lines(process.resolve("maps"), StandardCharsets.ISO_8859_1)) {
            if (maps.noneMatch(line -> line.contains("/libjvm.so"))) {
                return false;
            }
        }
        return Files.exists(Path.of("/tmp", ".java_pid" + pid))
                || Files.readAllLines(process.resolve("status"), StandardCharsets.ISO_8859_1).stream()
                        .filter(line -> line.startsWith("SigCgt:"))
                        .map(line -> Long.parseUnsignedLong(
                                line.substring("SigCgt:".length()).strip(), 16))
                        .anyMatch(caught -> (caught >> (SIGQUIT - 1) & 1) == 1);
    }
}
