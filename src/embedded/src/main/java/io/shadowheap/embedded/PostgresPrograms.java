package io.shadowheap.embedded;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL's programs, unpacked from the package, and the way to run them, which they refuse as root. */
final class PostgresPrograms {
    private static final String VERSION = "17.11";
    private static final int NOBODY = 65534;
    private static final List<String> AS_NOBODY =
            List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");

    /** Root's home is closed to others, so a data directory there can be reached only with this capability. */
    private static final List<String> PAST_PERMISSIONS =
            List.of("--securebits=+no_setuid_fixup", "--inh-caps=+dac_override", "--ambient-caps=+dac_override");

    /** The JDK also gives the id 0 for a user without a name, as a container's often is. */
    private final boolean asRoot = new UnixSystem().getUid() == 0 && new UnixSystem().getUsername() != null;

    private final Path home;
    private final List<String> prefix = new ArrayList<>();

    /** @param directory where the programs are kept; it is given to the user who runs them */
    PostgresPrograms(Path directory) throws IOException {
        home = directory.resolve(VERSION);
        if (!Files.exists(home)) {
            Path draft = directory.resolve("unpacking");
            FileUtils.deleteDirectory(draft.toFile());
            unpack(draft);
            Files.move(draft, home);
        }
        if (asRoot) {
            handOver(directory);
            prefix.addAll(AS_NOBODY);
            if (execute(List.of("test", "-w", directory.toString())).status != 0) {
                prefix.addAll(PAST_PERMISSIONS);
            }
        }
    }

    /** Makes a file the property of the user who runs the programs. */
    void handOver(Path file) throws IOException {
        if (asRoot) {
            Files.setAttribute(file, "unix:uid", NOBODY, LinkOption.NOFOLLOW_LINKS);
        }
    }

    void run(String program, String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(arguments));
        command.add(0, home.resolve("bin").resolve(program).toString());
        Outcome outcome = execute(command);
        if (outcome.status != 0) {
            throw new StartupException("PostgreSQL's " + program + " failed: "
                    + outcome.errors.strip().replaceAll("\\s+", " "));
        }
    }

    private record Outcome(int status, String errors) {}

    private Outcome execute(List<String> command) throws IOException {
        var line = new ArrayList<>(prefix);
        line.addAll(command);
        var builder = new ProcessBuilder(line).directory(home.toFile()).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // PGPORT, PGDATA and their like are meant for the user's own database.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        try (InputStream errors = process.getErrorStream()) {
            String text = new String(errors.readAllBytes(), StandardCharsets.UTF_8);
            return new Outcome(process.waitFor(), text);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + command.get(0));
        }
    }

    private void unpack(Path target) throws IOException {
        handOver(Files.createDirectories(target));
        try (var tar = new TarArchiveInputStream(new XZInputStream(archive()))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = target.resolve(entry.getName()).normalize();
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, file);
                    file.toFile().setExecutable((entry.getMode() & 0100) != 0);
                }
            }
        }
        try (var files = Files.walk(target)) {
            for (Path file : files.toList()) {
                handOver(file);
            }
        }
    }

    private static InputStream archive() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace("mac os x", "darwin");
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm_64");
        InputStream archive =
                PostgresPrograms.class.getResourceAsStream("/postgres-" + system + "-" + processor + ".txz");
        if (archive == null) {
            throw new StartupException("this package has no PostgreSQL for " + system + " on " + processor
                    + "; build it on this machine, or name a database with --db");
        }
        return archive;
    }
}
