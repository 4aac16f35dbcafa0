package io.shadowheap.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.IVersionProvider;

/** The package that this command runs from. */
final class Installation implements IVersionProvider {
    static Path agentJar() {
        return library("shadowheap-agent.jar");
    }

    static Path demoJar() {
        return library("shadowheap-demo.jar");
    }

    private static Path library(String name) {
        Path jar =
                Path.of(System.getProperty("shadowheap.home", "."), "lib", name).toAbsolutePath();
        if (!Files.isRegularFile(jar)) {
            throw CommandFailure.failed(
                    jar + " is missing; start the command through bin/shadowheap of a whole package");
        }
        return jar;
    }

    @Override
    public String[] getVersion() {
        return new String[] {"shadowheap " + Installation.class.getPackage().getImplementationVersion()};
    }
}
