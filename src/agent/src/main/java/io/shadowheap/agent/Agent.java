package io.shadowheap.agent;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import java.lang.instrument.Instrumentation;
import jdk.internal.vm.VMSupport;
import org.jspecify.annotations.Nullable;

/** Starts, replaces and ends the JVM's one {@link Session}. */
public final class Agent {
    /** In place of options, ends the session. */
    private static final String DETACH = "detach";

    /** The agent property in which whoever attached reads the outcome: a word, a space, and the detail. */
    private static final String OUTCOME = "shadowheap.outcome";

    /** The agent property that spares a JVM without the agent from loading it only to be told to detach. */
    private static final String PRESENT = "shadowheap.present";

    private static @Nullable Session session;

    private Agent() {}

    /** Called by {@code AgentMain}, one thread at a time. */
    public static void command(String text, Instrumentation instrumentation, boolean attached) {
        VMSupport.getAgentProperties().setProperty(PRESENT, "true");
        String outcome;
        try {
            outcome = text.equals(DETACH) ? detach() : start(Options.parse(text), instrumentation);
        } catch (BadOptionException e) {
            outcome = "refused " + e.getMessage();
        } catch (Throwable failure) {
            Hooks.remove();
            outcome = "failed " + AgentThread.describe(failure);
        }
        if (attached) {
            VMSupport.getAgentProperties().setProperty(OUTCOME, outcome);
        } else if (!outcome.startsWith("started")) {
            AgentThread.say("the agent is off: " + outcome.substring(outcome.indexOf(' ') + 1));
        }
    }

    private static String start(Options options, Instrumentation instrumentation) {
        if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
            return "failed this Java runtime lacks the module java.management";
        }
        if (session != null) {
            session.stop(Session.Ending.REPLACED);
            session = null;
        }
        session = Session.start(options, instrumentation);
        return "started " + session.runId();
    }

    private static String detach() {
        Session ending = session;
        session = null;
        if (ending == null || !ending.isRunning()) {
            return "refused the agent is not running in that JVM";
        }
        ending.stop(Session.Ending.DETACHED);
        return "stopped " + ending.runId();
    }
}
