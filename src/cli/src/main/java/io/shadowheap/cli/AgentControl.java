package io.shadowheap.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Tells the agent in a running JVM what to do. It answers in an agent property, with a word and a detail. */
final class AgentControl {
    private static final String OUTCOME = "shadowheap.outcome";
    private static final String PRESENT = "shadowheap.present";

    /** The JVM's limit on the jar's path and the options together. */
    private static final int MAX_ARGUMENT_BYTES = 1023;

    private AgentControl() {}

    /** Returns the new run's id. */
    static String start(long pid, String options) throws IOException {
        return send(pid, options, false);
    }

    /** Returns the id of the run that ended. */
    static String stop(long pid) throws IOException {
        return send(pid, "detach", true);
    }

    private static String send(long pid, String command, boolean onlyIfPresent) throws IOException {
        String jar = Installation.agentJar().toString();
        if ((jar + "=" + command).getBytes(StandardCharsets.UTF_8).length > MAX_ARGUMENT_BYTES) {
            throw CommandFailure.badInput(
                    "the agent's path and options are over the " + MAX_ARGUMENT_BYTES + " bytes that attaching allows");
        }
        VirtualMachine jvm = LocalJvm.attach(pid);
        try {
            String version = jvm.getSystemProperties().getProperty("java.specification.version", "");
            if (!version.matches("1[7-9]|[2-9]\\d")) {
                throw CommandFailure.badInput(
                        "process " + pid + " runs Java " + version + "; the agent needs 17 or later");
            }
            if (onlyIfPresent && !jvm.getAgentProperties().containsKey(PRESENT)) {
                throw CommandFailure.badInput("the agent is not running in that JVM");
            }
            jvm.loadAgent(jar, command);
            return detailOf(jvm.getAgentProperties().getProperty(OUTCOME, "failed see that JVM's standard error"));
        } catch (AgentLoadException | AgentInitializationException e) {
            throw CommandFailure.failed("process " + pid + " did not load the agent. It must be able to read " + jar
                    + ", have the module java.instrument, and not forbid -XX:+EnableDynamicAgentLoading: "
                    + CommandFailure.describe(e));
        } finally {
            jvm.detach();
        }
    }

    private static String detailOf(String outcome) {
        String detail = outcome.substring(outcome.indexOf(' ') + 1);
        if (outcome.startsWith("refused ")) {
            throw CommandFailure.badInput(detail);
        } else if (outcome.startsWith("failed ")) {
            throw CommandFailure.failed("the agent could not start: " + detail);
        }
        return detail;
    }
}
