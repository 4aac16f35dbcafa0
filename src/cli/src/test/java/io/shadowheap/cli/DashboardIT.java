package io.shadowheap.cli;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.embedded.DatabaseAccess;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The demo, through a real browser and the documented queries. Tests that need its leak found go last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final Path CHECKOUT = Path.of("../..");

    @TempDir
    static Path directory;

    private static Service demo;
    private static Browser started;
    private static Path dump;

    @BeforeAll
    static void start() throws Exception {
        demo = new Service("demo", directory);
        dump = Dumped.to(directory.resolve("heap.hprof"), MARKUP);
        importRelease("checkout", "1.0", "com.acme.Cart", 1_000);
        importRelease("checkout", "1.1", "com.acme.Cart", 3_000);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        try (Browser closing = started) {
            demo.close();
        }
    }

    @AfterEach
    void theConsoleIsQuietAndMarkupStayedText() {
        if (started != null) {
            assertThat(started.complaints()).isEmpty();
            assertThat(started.has("img, .failure")).isFalse();
            started.driver.get("about:blank");
        }
    }

    @Test
    @Order(1)
    void aDumpIsUploadedAndDrilledIntoByKeyboard() {
        Browser browser = open(demo.url);
        browser.find("h1", "Runs");
        browser.find("input[type=file]", "").sendKeys(dump.toString());

        browser.find(".verdict", "The largest accumulation point is Dumped.");
        browser.find("a.tile", "class Dumped").sendKeys(Keys.ENTER);
        browser.find(".tile", "long[]");
        browser.click(".choice a", "Threads");
        browser.find(".thread", MARKUP);
    }

    @Test
    @Order(2)
    void aSavedReportWorksFromItsFileAlone() {
        Path report = directory.resolve("report.html");
        Packaged.run("analyze", dump, "--html", report, "--name", "</script>" + MARKUP)
                .succeeded();

        Browser browser = open(report.toUri().toString());
        browser.find("h1", "</script>" + MARKUP);
        browser.click("a.tile", "class Dumped");
        browser.find(".tile", "long[]");
        visitEveryView(browser);
    }

    @Test
    @Order(3)
    void markupInTheNamesOfRunsLabelsAndClassesStaysText() throws IOException {
        importRelease(MARKUP, MARKUP, MARKUP, 10);

        Browser browser = open(demo.url);
        browser.find(".label", "version=" + MARKUP);
        browser.click(".run .name", MARKUP);
        browser.find("h1", MARKUP);
        browser.click(".tabs a", "Heap");
        browser.click(".choice a", "Classes");
        browser.find("td", MARKUP);
    }

    @Test
    @Order(4)
    void aCycleThatIsKeptWithoutDetailIsShown() {
        String line = "[1.%03ds][info][gc] GC(%<d) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 0.500ms\n";
        String log = IntStream.range(0, 310).mapToObj(line::formatted).collect(Collectors.joining());
        given().body(log.getBytes(StandardCharsets.UTF_8))
                .contentType("application/octet-stream")
                .post(demo.url + "/api/v1/imports?name=busy")
                .then()
                .statusCode(201);
        assertThat(demo.get("runs/busy/cycles?order=desc").<Boolean>path("[0].detailed"))
                .isFalse();

        Browser browser = open(demo.url + "/#/runs/busy");
        visitEveryView(browser);
        browser.click(".tabs a", "Cycles");
        browser.find(".phases dt", "");
    }

    @Test
    @Order(4)
    void theCommandFiltersRunsAsTheFleetDoes() {
        assertThat(Packaged.run("runs", "CHECK", "--label", "version=1.1", "--url", demo.url)
                        .succeeded()
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .contains("checkout", "ended", "version=1.1");
    }

    @Test
    @Order(5)
    void aLiveRunUpdatesByItself() {
        Browser browser = open(demo.url);
        browser.click(".run .name", "demo");
        browser.find(".plot canvas", "");

        String before = browser.find(".stat .detail", "collection").getText();
        await().atMost(Service.PATIENCE)
                .until(() ->
                        !browser.find(".stat .detail", "collection").getText().equals(before));
    }

    @Test
    @Order(6)
    void oneClickFromTheFleetShowsTheLeakingLine() throws IOException {
        List<String> source =
                Files.readAllLines(CHECKOUT.resolve("src/demo/src/main/java/io/shadowheap/demo/Sessions.java"));
        int line = source.stream().map(String::strip).toList().indexOf("var session = new Session();") + 1;

        Browser browser = open(demo.url);
        browser.click(".run .pill", "suspect");

        browser.find(".path .marked", "Sessions.byId");
        browser.find(".sites li", "Sessions.open:" + line);
        visitEveryView(browser);
    }

    @TestFactory
    @Order(7)
    Stream<DynamicTest> theCookbookAnswersItsQuestions() throws IOException {
        awaitLeak();
        Map<String, String> answers = Map.of(
                "Which release raised the live set?", "checkout 1.1 1 3012016 2008000",
                "Which classes grew between two releases?", "com.acme.Cart 2000 2000000",
                "Which JVMs leak, and how long do they have?", "Sessions.byId",
                "Which line makes what stays alive?", "io.shadowheap.demo.");
        List<MatchResult> recipes = Pattern.compile(
                        "^## ([^\\n]+)\\n.*?```sql\\n(.*?)```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(CHECKOUT.resolve("docs/cookbook.md")))
                .results()
                .toList();
        assertThat(recipes).hasSizeGreaterThanOrEqualTo(12);
        assertThat(recipes).extracting(recipe -> recipe.group(1)).containsAll(answers.keySet());
        return recipes.stream()
                .map(recipe -> DynamicTest.dynamicTest(
                        recipe.group(1),
                        () -> assertThat(rows(recipe.group(2)))
                                .anyMatch(row -> row.contains(answers.getOrDefault(recipe.group(1), "")))));
    }

    @Test
    @Order(8)
    void grafanasQueriesAllGiveRows() throws Exception {
        awaitLeak();
        JsonNode dashboard = Json.MAPPER.readTree(
                CHECKOUT.resolve("deploy/grafana/shadowheap.json").toFile());
        List<String> queries = new ArrayList<>(dashboard.findValuesAsText("rawSql"));
        dashboard.at("/templating/list").forEach(variable -> {
            if (variable.path("type").asText().equals("query")) {
                queries.add(variable.path("query").asText());
            }
        });

        assertThat(queries).hasSizeGreaterThan(6);
        for (String query : queries) {
            // The macros, as Grafana's PostgreSQL data source expands them.
            String sql = query.replace("${name:sqlstring}", "'demo'")
                    .replace("${run:sqlstring}", "'" + demo.get("runs/demo").path("id") + "'")
                    .replaceAll("\\$__timeFilter\\((\\w+)\\)", "$1 between now() - interval '1 hour' and now()")
                    .replaceAll(
                            "\\$__timeGroupAlias\\((\\w+), \\$__interval\\)",
                            "floor(extract(epoch from $1) / 10) * 10 as \"time\"");
            assertThat(rows(sql)).as(sql).isNotEmpty();
        }
    }

    @Test
    @Order(9)
    void aWhatIfIsAskedOnThePageAndByTheCommand() throws IOException {
        awaitLeak();
        Browser browser = open(demo.url + "/#/runs/demo/whatif");
        browser.find(".advice", "this heap keeps growing");
        browser.find("input[name=tenuring]", "").sendKeys("1", Keys.ENTER);
        await().atMost(Service.PATIENCE)
                .until(() -> browser.driver.getCurrentUrl().endsWith("whatif?tenuring=1"));
        browser.find(".prediction", "Young collections");

        JsonNode answer =
                Json.MAPPER.readTree(Packaged.run("whatif", "demo", "--tenuring", "1", "--json", "--url", demo.url)
                        .succeeded());
        assertThat(answer.at("/settings/maxTenuringThreshold").asInt()).isEqualTo(1);
        assertThat(answer.path("copiedBytes").asLong())
                .isBetween(1L, answer.at("/observed/copiedBytes").asLong());
        assertThat(answer.path("basis").toString()).contains("walks reached", "agent's own");
        Packaged.run("whatif", "demo", "--heap", "1g", "--url", demo.url).failedInOneLine(3, "keeps growing");
    }

    private static Browser open(String address) {
        if (started == null) {
            started = new Browser();
        }
        started.driver.get(address);
        return started;
    }

    private static void visitEveryView(Browser browser) {
        for (String view : List.of("Overview", "Leaks", "Regions", "Survival", "Cycles", "Heap")) {
            browser.click(".tabs a", view);
            browser.find(".tabs [aria-current]", view);
            awaitLoaded(browser);
        }
        for (String part : List.of("Classes", "Sites")) {
            browser.click(".choice a", part);
            browser.find(".choice [aria-current]", part);
            awaitLoaded(browser);
        }
    }

    private static void awaitLoaded(Browser browser) {
        await().atMost(Service.PATIENCE).until(() -> !browser.has(".loading"));
        assertThat(browser.has(".failure")).as(browser.driver.getCurrentUrl()).isFalse();
    }

    private static void awaitLeak() {
        await().atMost(Service.PATIENCE)
                .until(() -> "leaking".equals(demo.get("runs/demo/verdict").path("state")));
    }

    /** Each with spaces between its cells. */
    private static List<String> rows(String query) throws IOException, SQLException {
        try (Connection connection = DatabaseAccess.read(demo.data).connect(DatabaseAccess.Role.READER);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(result.getString(column));
                }
                rows.add(String.join(" ", cells));
            }
            return rows;
        }
    }

    /** A run whose heap is one array of so many objects of 1,000 bytes. */
    private static void importRelease(String name, String version, String className, int objects) throws IOException {
        Path file = Files.createTempFile(directory, "release", ".jsonl");
        try (var writer = new JsonLinesWriter(Files.newOutputStream(file))) {
            writer.event(new RunStarted(name, RunStarted.Source.EXACT, Map.of("version", version), null));
            writer.event(ClassDefined.of(1, "java.lang.Object[]", ClassDefined.Kind.ARRAY));
            writer.event(ClassDefined.of(2, className, ClassDefined.Kind.INSTANCE));
            writer.allocated(1, 1, EventSink.UNKNOWN, 16 + 4L * objects, objects);
            writer.root(1, RootKind.UNKNOWN, 1, 0, -1);
            for (int slot = 0; slot < objects; slot++) {
                writer.allocated(2 + slot, 2, EventSink.UNKNOWN, 1_000, 0);
                writer.stored(1, slot, 2 + slot);
            }
            writer.event(new RunEnded());
        }
        given().queryParam("name", name)
                .multiPart(file.toFile())
                .post(demo.url + "/api/v1/imports")
                .then()
                .statusCode(201);
    }
}
