package io.shadowheap.service.http;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The shared secret. Programs send it as a bearer token; browsers ask for it as a password, and then send it unasked. */
final class Token {
    private final byte[] secret;

    Token(String secret) {
        this.secret = secret.getBytes(StandardCharsets.UTF_8);
    }

    boolean isIn(@Nullable String authorization) {
        String[] schemeAndValue = String.valueOf(authorization).split(" +", 2);
        String given = schemeAndValue.length < 2
                ? ""
                : switch (schemeAndValue[0].toLowerCase(Locale.ROOT)) {
                    case "bearer" -> schemeAndValue[1];
                    case "basic" -> password(schemeAndValue[1]);
                    default -> "";
                };
        // In a time that does not tell how much of it was right.
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), secret);
    }

    private static String password(String encoded) {
        try {
            String userAndPassword = new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
            return userAndPassword.substring(userAndPassword.indexOf(':') + 1);
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }
}
