package io.shadowheap.service.dashboard;

import io.shadowheap.service.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * The dashboard's page with all that it loads inside it. Files become {@code data:} addresses, and the answers are
 * compressed and in Base64, so nothing needs escaping.
 */
final class SinglePage {
    private static final Pattern LINKED_FILE = Pattern.compile("(src|href)=\"([^\":]+\\.(js|css))\"");
    private static final Pattern IMPORT = Pattern.compile("from '(\\.[^']+)'");
    private static final String MAIN = "dashboard/main.js";
    private static final String POLICY = "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';"
            + " script-src data: 'unsafe-inline'; style-src data:; img-src data:\">\n";

    private SinglePage() {}

    /** @param answers what REST would answer, by the path below a run's */
    static String with(Map<String, Object> answers) throws IOException {
        Map<String, String> modules = new TreeMap<>();
        addModule(MAIN, modules);
        String page = LINKED_FILE.matcher(read("index.html")).replaceAll(link -> {
            String path = link.group(2);
            String type = link.group(3).equals("js") ? "javascript" : "css";
            return link.group(1) + "=\"" + (path.equals(MAIN) ? modules.get(MAIN) : address(type, read(path))) + "\"";
        });
        var compressed = new ByteArrayOutputStream();
        Json.MAPPER.writeValue(new GZIPOutputStream(compressed), answers);
        return page.replace(
                "<title>",
                POLICY + "<script type=\"importmap\">" + Json.MAPPER.writeValueAsString(Map.of("imports", modules))
                        + "</script>\n<script id=\"answers\" type=\"text/plain\">"
                        + Base64.getEncoder().encodeToString(compressed.toByteArray()) + "</script>\n<title>");
    }

    /** Nothing is relative to a {@code data:} address, so imports get their whole paths, for the import map to find. */
    private static void addModule(String path, Map<String, String> modules) {
        if (modules.putIfAbsent(path, "") == null) {
            String source = IMPORT.matcher(read(path)).replaceAll(statement -> {
                String imported = URI.create(path).resolve(statement.group(1)).toString();
                addModule(imported, modules);
                return Matcher.quoteReplacement("from '" + imported + "'");
            });
            modules.put(path, address("javascript", source));
        }
    }

    private static String address(String type, String text) {
        return "data:text/" + type + ";charset=utf-8;base64,"
                + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String read(String path) {
        try (InputStream in = SinglePage.class.getResourceAsStream("/META-INF/resources/" + path)) {
            return new String(Objects.requireNonNull(in, path).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
