package io.shadowheap.cli;

import com.sun.net.httpserver.HttpServer;
import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;

/** As much of an OpenID Connect provider as it takes to issue and verify tokens. */
final class OidcProvider implements AutoCloseable {
    final String url;
    private final KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(Ports.LOOPBACK, 0), 0);

    OidcProvider() throws IOException, GeneralSecurityException {
        url = "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
        serve("/.well-known/openid-configuration", """
                {"issuer": "%1$s", "jwks_uri": "%1$s/keys", "authorization_endpoint": "%1$s/login", "token_endpoint": "%1$s/token"}
                """.formatted(url));
        serve("/keys", """
                {"keys": [{"kty": "RSA", "kid": "1", "use": "sig", "e": "AQAB", "n": "%s"}]}
                """.formatted(
                        encode(((RSAPublicKey) keys.getPublic()).getModulus().toByteArray())));
        server.start();
    }

    String token(String audience, Instant expiry) throws GeneralSecurityException {
        String claims = """
                {"iss": "%s", "sub": "someone", "aud": "%s", "iat": %d, "exp": %d}
                """.formatted(url, audience, expiry.getEpochSecond() - 7200, expiry.getEpochSecond());
        String content = encode(bytes("{\"alg\": \"RS256\", \"kid\": \"1\"}")) + "." + encode(bytes(claims));
        var signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(keys.getPrivate());
        signature.update(bytes(content));
        return content + "." + encode(signature.sign());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(String path, String json) {
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, bytes(json).length);
            exchange.getResponseBody().write(bytes(json));
            exchange.close();
        });
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
