package io.shadowheap.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the service listens, and who may use it. */
final class AccessOptions {
    private static final int MIN_TOKEN_CHARACTERS = 16;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: 127.0.0.1). Any but loopback needs SHADOWHEAP_TOKEN or --oidc.")
    private String host = "127.0.0.1";

    @Option(names = "--oidc", paramLabel = "URL", description = "Admits the users of this OpenID Connect provider.")
    private @Nullable URI oidc;

    @Option(names = "--tls-cert", paramLabel = "PEM", description = "Serves HTTPS alone, with this certificate chain.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "PEM", description = "The certificate's private key.")
    private @Nullable Path key;

    /** Quarkus's settings. They outrank its environment variables, so none of those opens the service by mistake. */
    Map<String, String> settings() throws IOException {
        String token = Secret.SHADOWHEAP_TOKEN.read();
        InetAddress address = address();
        if (token == null && oidc == null && !address.isLoopbackAddress()) {
            throw CommandFailure.badInput("--host " + host + " would open the service to the network;"
                    + " set SHADOWHEAP_TOKEN or SHADOWHEAP_TOKEN_FILE, or give --oidc");
        } else if (token != null && !token.matches("\\p{Graph}{" + MIN_TOKEN_CHARACTERS + ",}")) {
            throw CommandFailure.badInput("the token must be at least " + MIN_TOKEN_CHARACTERS
                    + " ASCII characters without spaces, as from openssl rand -hex 24");
        } else if ((certificate == null) != (key == null)) {
            throw CommandFailure.badInput("--tls-cert and --tls-key go together");
        }
        Map<String, String> settings = new HashMap<>(Map.of("quarkus.http.host", address.getHostAddress()));
        if (token != null) {
            settings.put("shadowheap.http.token", token);
        }
        if (oidc != null) {
            settings.put("quarkus.oidc.tenant-enabled", "true");
            settings.put("quarkus.oidc.auth-server-url", oidc.toString());
        }
        if (certificate != null && key != null) {
            settings.put(
                    "quarkus.http.ssl.certificate.files", readable(certificate).toString());
            settings.put(
                    "quarkus.http.ssl.certificate.key-files",
                    Secret.requirePrivate(readable(key)).toString());
            settings.put("quarkus.http.insecure-requests", "disabled");
        }
        return settings;
    }

    /** The setting that takes the port. */
    String portSetting() {
        return certificate == null ? "quarkus.http.port" : "quarkus.http.ssl-port";
    }

    URI url(int port) {
        boolean local = host.equals("127.0.0.1") || address().isAnyLocalAddress();
        String name = local ? "localhost" : host.matches("[^\\[].*:.*|:.*") ? "[" + host + "]" : host;
        return URI.create((certificate == null ? "http://" : "https://") + name + ":" + port);
    }

    private InetAddress address() {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw CommandFailure.badInput("--host " + host + " is no known name or address");
        }
    }

    private static Path readable(Path file) {
        if (!Files.isReadable(file)) {
            throw CommandFailure.badInput("cannot read " + file);
        }
        return file.toAbsolutePath();
    }
}
