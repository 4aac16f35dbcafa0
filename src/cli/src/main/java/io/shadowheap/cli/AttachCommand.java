package io.shadowheap.cli;

import com.sun.tools.attach.VirtualMachineDescriptor;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "attach",
        description =
                "Puts a running JVM under the agent, and prints the run's id. Attaching again starts a new run with"
                        + " the new options.")
final class AttachCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "PID", description = "The JVM's process id. Without it, lists the JVMs.")
    private @Nullable Long pid;

    @Mixin
    private AgentOptions agent = new AgentOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (pid != null) {
            out.println(AgentControl.start(pid, agent.text()));
            return 0;
        }
        List<VirtualMachineDescriptor> jvms = LocalJvm.list();
        if (jvms.isEmpty()) {
            spec.commandLine().getErr().println("This user has no other JVM running.");
        }
        for (VirtualMachineDescriptor jvm : jvms) {
            // The main class or jar only, since arguments can hold passwords.
            out.printf(
                    "%-8s %s%n", jvm.id(), Terminal.printable(jvm.displayName().split(" ", 2)[0]));
        }
        return 0;
    }
}
