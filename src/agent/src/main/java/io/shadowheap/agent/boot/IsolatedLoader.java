package io.shadowheap.agent.boot;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries from a folder of the agent's jar that no other loader searches. It reads the jar
 * itself, since a {@code URLClassLoader} would go through URL handlers, which applications replace.
 */
final class IsolatedLoader extends ClassLoader {
    private static final String FOLDER = "isolated/";

    static {
        registerAsParallelCapable();
    }

    private final Path path;
    private final ZipFile jar;

    IsolatedLoader(Path path) throws IOException {
        super("shadowheap", getPlatformClassLoader());
        this.path = path;
        this.jar = new ZipFile(path.toFile());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ZipEntry entry = jar.getEntry(FOLDER.concat(name.replace('.', '/')).concat(".class"));
        if (entry == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        if (jar.getEntry(FOLDER + name) == null) {
            return null;
        }
        try {
            return URI.create("jar:" + path.toUri() + "!/" + FOLDER + name).toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL found = findResource(name);
        return Collections.enumeration(found == null ? List.of() : List.of(found));
    }
}
