package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(SharedFleet.LOCK)
class AccessIT {
    private static final String TOKEN = "0123456789abcdef$not{a}property";
    private static final List<String> GUARDED = List.of(
            "/",
            "/api/v1/runs",
            "/api/v1/runs/any/stream",
            "/q/metrics",
            "/q/openapi",
            "/q/health/ready/../../metrics");

    @RegisterExtension
    static final SharedFleet FLEET = new SharedFleet();

    @TempDir
    Path directory;

    @Test
    void itWillNotListenBeyondLoopbackWithoutATokenOrOidc() {
        Packaged.run("serve", "--data", directory, "--host", "0.0.0.0")
                .failedInOneLine(2, "SHADOWHEAP_TOKEN", "--oidc");
    }

    @Test
    void aShortTokenAndASecretThatAnyoneCanReadAreRefused() throws IOException {
        ProcessBuilder command = Packaged.command("serve", "--data", directory);
        command.environment().put("SHADOWHEAP_TOKEN", "short");
        Packaged.run(command).failedInOneLine(2, "at least 16");

        command.environment()
                .put("SHADOWHEAP_TOKEN_FILE", file("token", TOKEN, "rw-r--r--").toString());
        Packaged.run(command).failedInOneLine(2, "anyone can read", "chmod 600");
    }

    @Test
    void aTokenCoversAllButTheProbesAndTlsReplacesPlainHttp() throws Exception {
        Instance instance = FLEET.get().instance("first");
        instance.command.command().addAll(tlsOptions());
        instance.command
                .environment()
                .put(
                        "SHADOWHEAP_TOKEN_FILE",
                        file("token", "\uFEFF" + TOKEN + "\r\n", "rw-------").toString());
        try (instance) {
            instance.start().awaitReady();
            String url = "https://localhost:" + instance.port;

            for (String path : GUARDED) {
                given().get(url + path).then().statusCode(401);
                bearer(TOKEN + "x").get(url + path).then().statusCode(401);
            }
            given().post(url + "/api/v1/imports").then().statusCode(401);
            given().header("Authorization", "Basic ???")
                    .get(url + "/api/v1/runs")
                    .then()
                    .statusCode(401);
            given().get(url + "/q/health/live").then().statusCode(200);
            bearer(TOKEN)
                    .header("Host", "heap.example")
                    .get(url + "/api/v1/runs")
                    .then()
                    .statusCode(200);
            given().auth()
                    .preemptive()
                    .basic("anyone", TOKEN)
                    .get(url + "/q/metrics")
                    .then()
                    .statusCode(200);
            bearer(TOKEN)
                    .header("Origin", "https://site.example")
                    .delete(url + "/api/v1/runs/any")
                    .then()
                    .statusCode(403);
            assertThatThrownBy(() -> instance.get("/q/health/live")).isInstanceOf(IOException.class);

            ProcessBuilder check = Packaged.command("check", "nobody", "--url", url);
            check.environment()
                    .put(
                            "SHADOWHEAP_JAVA_OPTS",
                            "-Djavax.net.ssl.trustStore=" + directory.resolve("store.p12")
                                    + " -Djavax.net.ssl.trustStorePassword=secret");
            Packaged.run(check).failedInOneLine(3, "SHADOWHEAP_TOKEN");
            check.environment().put("SHADOWHEAP_TOKEN", TOKEN);
            assertThat(Packaged.run(check).err()).contains("there is no run");
            assertThat(instance.output()).doesNotContain(TOKEN, SystemPostgres.PASSWORD);
        }
    }

    @Test
    void oidcAdmitsOnlyTheProvidersUnexpiredTokensForThisService() throws Exception {
        try (var provider = new OidcProvider();
                Instance instance = FLEET.get().instance("first")) {
            instance.command.command().addAll(List.of("--oidc", provider.url));
            instance.start().awaitReady();
            String url = "http://localhost:" + instance.port;
            Instant soon = Instant.now().plusSeconds(600);
            String valid = provider.token("shadowheap", soon);
            String foreign = provider.token("another", soon);
            String missigned = valid.substring(0, valid.lastIndexOf('.')) + foreign.substring(foreign.lastIndexOf('.'));

            for (String path : GUARDED) {
                assertThat(given().get(url + path)
                                .then()
                                .statusCode(302)
                                .extract()
                                .header("Location"))
                        .startsWith(provider.url + "/login");
            }
            for (String refused : List.of(foreign, missigned, provider.token("shadowheap", soon.minusSeconds(3600)))) {
                bearer(refused).get(url + "/api/v1/runs").then().statusCode(401);
            }
            bearer(valid).get(url + "/api/v1/runs").then().statusCode(200);
            bearer(valid).get(url + "/q/metrics").then().statusCode(200);
            given().get(url + "/q/health/live").then().statusCode(200);
        }
    }

    private static RequestSpecification given() {
        return RestAssured.given().relaxedHTTPSValidation().redirects().follow(false);
    }

    private static RequestSpecification bearer(String token) {
        return given().header("Authorization", "Bearer " + token);
    }

    private List<String> tlsOptions() throws Exception {
        Path store = directory.resolve("store.p12");
        Packaged.run(new ProcessBuilder(
                        Path.of(Packaged.JAVA).resolveSibling("keytool").toString(),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-alias",
                        "own",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "secret",
                        "-keystore",
                        store.toString()))
                .succeeded();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        return List.of(
                "--tls-cert", pem("CERTIFICATE", keys.getCertificate("own").getEncoded()),
                "--tls-key",
                        pem(
                                "PRIVATE KEY",
                                keys.getKey("own", "secret".toCharArray()).getEncoded()));
    }

    private String pem(String kind, byte[] content) throws IOException {
        String text = "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                + kind + "-----\n";
        return file(kind + ".pem", text, "rw-------").toString();
    }

    private Path file(String name, String text, String permissions) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(directory.resolve(name), text), PosixFilePermissions.fromString(permissions));
    }
}
