package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @Test
    void defaultsAreGraphModeOnTheLocalBroker() {
        Options options = Options.parse("");
        assertThat(options.graph()).isTrue();
        assertThat(options.walkInterval()).isNull();
        assertThat(options.cpuShare()).isEqualTo(0.05);
        assertThat(options.kafka()).containsEntry("bootstrap.servers", "localhost:9092");
    }

    @Test
    void readsOptionsAsPeopleTypeThem() {
        Options options =
                Options.parse("kafka=a:1,b:2, mode = Watch,label.url=x=y,walk=1.5s,memory=2G,cpu=10%,name=a,name=b,");
        assertThat(options.kafka()).containsEntry("bootstrap.servers", "a:1,b:2");
        assertThat(options.graph()).isFalse();
        assertThat(options.labels()).isEqualTo(Map.of("url", "x=y"));
        assertThat(options.walkInterval()).isEqualTo(Duration.ofMillis(1500));
        assertThat(options.memoryBytes()).isEqualTo(2L << 30);
        assertThat(options.cpuShare()).isEqualTo(0.1);
        assertThat(options.name()).isEqualTo("b");
    }

    @Test
    void clientSettingsSurviveAWindowsEditor(@TempDir Path directory) throws Exception {
        Path file = Files.writeString(directory.resolve("client.properties"), "\uFEFFsecurity.protocol=SSL\r\n");
        assertThat(Options.parse("kafka-config=" + file).kafka()).containsEntry("security.protocol", "SSL");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mdoe=watch | the options are kafka,",
                "mode=trace | neither graph nor watch",
                "walk=2 | a time such as",
                "walk=0s | a time such as",
                "memory=100 | a size such as",
                "cpu=200 | at most 100",
                "kafka=localhost | not HOST:PORT",
                "name | needs a value",
                "kafka-config=/no/such/file | cannot be read"
            })
    void mistakesAreNamed(String text, String message) {
        assertThatThrownBy(() -> Options.parse(text))
                .isInstanceOf(BadOptionException.class)
                .hasMessageContaining(message);
    }
}
