package io.shadowheap.cli;

import io.shadowheap.embedded.DatabaseAccess;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Runs a read-only query on the history. Prints a table, or CSV when piped.")
final class SqlCommand implements Callable<Integer> {
    private static final int ROWS_PER_FETCH = 10_000;
    private static final String CONNECTION_ERRORS = "08";

    @Parameters(paramLabel = "QUERY", description = "One statement, such as \"select * from runs\".")
    private String query = "";

    @Option(names = "--json", description = "Prints a JSON array of rows.")
    private boolean json;

    @Mixin
    private DataOption data = new DataOption();

    @Mixin
    private OutsideDatabase outsideDatabase = new OutsideDatabase();

    @Override
    public Integer call() throws IOException, SQLException {
        Writer out = new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8));
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            // For the session, since the query may commit and go on.
            statement.execute("set default_transaction_read_only = on");
            connection.setAutoCommit(false);
            statement.setEscapeProcessing(false);
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet rows = statement.executeQuery(query)) {
                print(rows, out);
                out.flush();
            } catch (IOException | UncheckedIOException e) {
                if (!Terminal.isClosedPipe(e)) {
                    throw e;
                }
            } catch (SQLException e) {
                boolean lost = String.valueOf(e.getSQLState()).startsWith(CONNECTION_ERRORS);
                throw lost
                        ? CommandFailure.failed(CommandFailure.describe(e))
                        : CommandFailure.badInput(CommandFailure.describe(e));
            }
        }
        return 0;
    }

    private void print(ResultSet rows, Writer out) throws SQLException, IOException {
        if (json) {
            QueryOutput.json(rows, out);
        } else if (Terminal.isOutput()) {
            QueryOutput.table(rows, out);
        } else {
            QueryOutput.csv(rows, out);
        }
    }

    private Connection connect() throws IOException, SQLException {
        String outside = outsideDatabase.url();
        if (outside != null) {
            return outsideDatabase.connect(outside);
        }
        if (!DatabaseAccess.existsIn(data.directory)) {
            throw CommandFailure.failed(
                    "there is no database in " + data.directory + "; start \"shadowheap serve\", or give its --data");
        }
        try {
            return DatabaseAccess.read(data.directory).connect(DatabaseAccess.Role.READER);
        } catch (SQLException e) {
            throw CommandFailure.failed("cannot reach the database of " + data.directory
                    + "; is \"shadowheap serve\" running? " + e.getMessage());
        }
    }
}
