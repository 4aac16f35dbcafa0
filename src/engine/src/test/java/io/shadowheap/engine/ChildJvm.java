package io.shadowheap.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test program on a real JVM of a given release. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Skips the test where there is no such JDK. */
    public static Path home(int feature) {
        String variable = "JDK" + feature + "_HOME";
        String home =
                Runtime.version().feature() == feature ? System.getProperty("java.home") : System.getenv(variable);
        assumeTrue(home != null, "needs JDK " + feature + "; set " + variable);
        return Path.of(home);
    }

    /** Returns its standard output. */
    public static String run(int feature, List<String> flags, Class<?> main, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of(home(feature).resolve("bin/java").toString(), "-Duser.language=en"));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }
}
