package hosted;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Answers each line of standard input with one of standard output. */
final class Commands {
    interface Handler {
        Object answer(String command) throws Exception;
    }

    private Commands() {}

    static void obey(Handler handler) throws Exception {
        var in = new BufferedReader(new InputStreamReader(System.in));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println(handler.answer(line));
        }
    }
}
