package io.shadowheap.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.shadowheap.events.BadEventException;
import io.shadowheap.formats.BadInputException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command's entry point. It turns every failure into one line and an exit code. */
@QuarkusMain
@Command(
        name = "shadowheap",
        description = "Keeps the shape of a JVM's heap outside the JVM, and runs a collector on it.",
        mixinStandardHelpOptions = true,
        versionProvider = Installation.class,
        scope = ScopeType.INHERIT,
        sortOptions = false)
public final class Shadowheap {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            ServeCommand.class,
            DemoCommand.class,
            RunCommand.class,
            AttachCommand.class,
            DetachCommand.class,
            FramesCommand.class,
            AnalyzeCommand.class,
            DiffCommand.class,
            WhatIfCommand.class,
            CheckCommand.class,
            ImportCommand.class,
            SnapshotCommand.class,
            RunsCommand.class,
            SqlCommand.class);

    public static void main(String[] args) {
        // Each subcommand's options take some milliseconds to read, so the one that is asked for goes alone.
        List<Class<?>> named = SUBCOMMANDS.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine command = commandLine(named.isEmpty() ? SUBCOMMANDS : named);
        try {
            System.exit(command.execute(args));
        } catch (Error error) {
            // The JVM's own exit code would say that "check" has found something.
            System.exit(report(error, command));
        }
    }

    static CommandLine commandLine() {
        return commandLine(SUBCOMMANDS);
    }

    private static CommandLine commandLine(List<Class<?>> subcommands) {
        var command = new CommandLine(new Shadowheap());
        subcommands.forEach(command::addSubcommand);
        command
                // An @file among a Java command's arguments is for that JVM to read.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((error, args) -> refuseUsage(error))
                .setExecutionExceptionHandler((error, failed, parsed) -> report(error, failed));
        command.getSubcommands().forEach((name, subcommand) -> subcommand.setStopAtPositional(name.equals("run")));
        return command;
    }

    private static int refuseUsage(ParameterException error) {
        CommandLine command = error.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
        } else {
            print(
                    command,
                    error.getMessage() + " (see " + command.getCommandSpec().qualifiedName() + " --help)");
        }
        return CommandFailure.BAD_INPUT;
    }

    private static int report(Throwable error, CommandLine command) {
        if (Boolean.getBoolean("shadowheap.trace")) {
            error.printStackTrace(command.getErr());
        }
        CommandFailure failure = explain(error instanceof UncheckedIOException io ? io.getCause() : error);
        print(command, failure.getMessage());
        return failure.exitCode();
    }

    private static CommandFailure explain(@Nullable Throwable error) {
        if (error instanceof CommandFailure failure) {
            return failure;
        } else if (error instanceof NoSuchFileException missing) {
            return CommandFailure.badInput(missing.getFile() + ": no such file");
        } else if (error instanceof AccessDeniedException denied) {
            return CommandFailure.failed(denied.getFile() + ": permission denied");
        } else if (error instanceof OutOfMemoryError) {
            return CommandFailure.failed("the command ran out of memory; "
                    + LocalEngine.remedy(2 * Runtime.getRuntime().maxMemory()));
        } else if (error instanceof BadEventException || error instanceof BadInputException) {
            return CommandFailure.badInput(CommandFailure.describe(error));
        }
        return CommandFailure.failed(CommandFailure.describe(error));
    }

    private static void print(CommandLine command, @Nullable String message) {
        command.getErr()
                .println("shadowheap: " + String.valueOf(message).strip().replaceAll("\\s*\\R\\s*", " "));
    }
}
